#pragma once

#include "command_line.hpp"

#include <limner/display.hpp>

namespace limner {

/// What the flags that every game has ask for.
struct Settings {
    DisplayOptions display;
    std::optional<std::int64_t> frames;
    std::optional<std::string> screenshot;
    bool showOverlay = false;

    Settings(DisplayOptions options, CommandLine& commandLine);
};

} // namespace limner
