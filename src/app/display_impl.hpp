#pragma once

#include "files.hpp"
#include "frame_pacer.hpp"
#include "painter.hpp"
#include "screen.hpp"
#include "settings.hpp"
#include "tick_clock.hpp"
#include "viewport.hpp"

#include <limner/display.hpp>

namespace limner {

struct Display::Impl {
    Impl(const DisplayOptions& options, int argc, const char* const* argv)
        : commandLine(argc, argv), settings(options, commandLine) {}

    Window* window() const { return screen ? screen->window() : nullptr; }
    /// Opens the screen if need be, and keeps its size in step with the canvas's.
    void open(const World& world);
    void readInput(World& world);
    void paint(const World& world);
    Bitmap capture(const World& world);
    /// One frame of run(), `seconds` after the last. False if it was the last of all.
    bool turn(Display& display, double seconds, const Update& update);
    /// What run() does last. Gives the exit status.
    int finish(Display& display) const;
    /// Takes the turns after the first, at the system's pace, and finishes. It is in native/ and in web/.
    int play(Display& display, const Update& update);

    CommandLine commandLine;
    Settings settings;
    std::unique_ptr<Media> media = openMedia();
    Painter painter{*media};

    // Opened by the first frame, so that a bad command line never shows a window.
    std::unique_ptr<Screen> screen;
    std::unique_ptr<Events> events;
    PixelRect requestedSize;

    TickClock clock;
    FramePacer pacer;
    Viewport viewport;
    const DrawList* lastFrame = nullptr;
    std::int64_t turns = 0;
    bool stopped = false;
    bool failed = false;
};

} // namespace limner
