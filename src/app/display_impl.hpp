#pragma once

#include "files.hpp"
#include "frame_pacer.hpp"
#include "live_maps.hpp"
#include "overlay.hpp"
#include "painter.hpp"
#include "replay_controller.hpp"
#include "save_store.hpp"
#include "screen.hpp"
#include "settings.hpp"
#include "tick_clock.hpp"
#include "viewport.hpp"

#include <limner/display.hpp>

namespace limner {

struct Display::Impl {
    enum class Saves : std::uint8_t { Players, InMemory };

    /// Settles the seed and the saves, which a replay may give.
    Impl(const DisplayOptions& options, int argc, const char* const* argv, Saves whose = Saves::Players);
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl();

    Window* window() const { return screen ? screen->window() : nullptr; }
    /// Opens the screen if need be, and keeps its size in step with the canvas's.
    void open(const World& world);
    void readInput(World& world);
    void tick(World& world, const Update& update);
    void paint(const World& world);
    /// Whether no more ticks may run.
    bool ended() const { return stopped || failed || restarting || tape.finished(); }
    /// Whether frames come as fast as they can, with a tick each.
    bool hurries() const { return settings.frames || (settings.display.headless && tape.playing()); }
    Bitmap capture(const World& world);
    /// One frame of run(), `seconds` after the last. False if it was the last of all.
    bool turn(Display& display, double seconds, const Update& update);
    /// What run() does last. Gives the exit status.
    int finish(Display& display);
    /// Takes the turns after the first, at the system's pace, and finishes. It is in native/ and in web/.
    int play(Display& display, const Update& update);
    /// A program that is told to run headless fails as it exits, unless a game has started. See play.cpp.
    static void expectStart(const char* program);
    static void noteStart();

    CommandLine commandLine;
    Settings settings;
    SaveStore saves;
    ReplayController tape;
    Overlay overlay;
    std::unique_ptr<Media> media = openMedia();
    Painter painter{*media};
    LiveMaps liveMaps;

    // Opened by the first frame, so that a bad command line never shows a window.
    std::unique_ptr<Screen> screen;
    std::unique_ptr<Events> events;
    PixelRect requestedSize;

    TickClock clock;
    FramePacer pacer;
    Viewport viewport;
    const DrawList* lastFrame = nullptr; // null if a tick has run since
    std::size_t gameQuads = 0;           // in it, beneath the overlay
    std::int64_t turns = 0;
    bool ticking = false;
    bool stopped = false;
    bool failed = false;
    bool restarting = false;
};

} // namespace limner
