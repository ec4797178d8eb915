#pragma once

#include "command_line.hpp"

#include <limner/display.hpp>

namespace limner {

/// What the flags that every game has ask for.
struct Settings {
    DisplayOptions display;
    std::optional<std::int64_t> frames;
    std::optional<std::string> screenshot;
    bool isCheck = false; ///< The flags ask for a run that nobody watches, and whose status is its result.
    bool showOverlay = false;

    Settings(DisplayOptions options, CommandLine& commandLine);

    /// Whether frames come as fast as they can, with a tick each.
    bool isUnpaced() const { return frames || (display.headless && !display.replay.empty()); }
};

} // namespace limner
