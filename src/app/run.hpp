#pragma once

#include "display_parts.hpp"

namespace limner {

/// One call of Display::run(): its frames, as the flags ask for them, and its exit status.
class GameRun {
public:
    GameRun(Display& display, const Update& update) : display_(display), parts_(display.parts()), update_(update) {}

    /// Shows one frame, `seconds` after the last. False if it was the last of all.
    bool nextFrame(double seconds);
    /// Shows the frames after the first at the system's pace, and finishes. It is in native/ and in web/.
    int play();
    /// Gives the exit status.
    int finish();

private:
    Display& display_;
    DisplayParts& parts_;
    const Update& update_;
    std::int64_t frames_ = 0;
};

} // namespace limner
