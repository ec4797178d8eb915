#include "settings.hpp"

#include "files.hpp"
#include "strings.hpp"

#include <limits>

namespace limner {

Settings::Settings(DisplayOptions options, CommandLine& commandLine) : display(std::move(options)) {
    if (const auto name =
            commandLine.text("--renderer", "auto|gl|cpu", "auto is gl on a real GPU, and otherwise cpu")) {
        if (name == "auto")
            display.renderer = Renderer::Auto;
        else if (name == "gl")
            display.renderer = Renderer::Gl;
        else if (name == "cpu")
            display.renderer = Renderer::Cpu;
        else
            commandLine.fail("--renderer is " + inQuotes(*name) + "; expected auto, gl or cpu");
    }
    const bool headless = commandLine.flag("--headless", "run without a window");
    display.headless = display.headless || headless;
    if (const auto seed = commandLine.integer<std::uint64_t>("--seed", 0, std::numeric_limits<std::uint64_t>::max(),
                                                             "fix the random numbers"))
        display.seed = seed;
    frames = commandLine.integer<std::int64_t>("--frames", 1, 1'000'000'000,
                                               "show N frames of one tick each, as fast as possible, and exit");
    isCheck = headless || frames;
    screenshot = commandLine.text("--screenshot", "FILE", "save the last frame as a PNG");
    if (const std::string refusal = screenshotRefusal(screenshot.value_or("")); !refusal.empty())
        commandLine.fail(refusal);
    if (auto file = commandLine.path("--record", "FILE", "keep the seed, the input and the state's hashes"))
        display.record = std::move(*file);
    if (auto file = commandLine.path("--replay", "FILE", "play a recording, and name the first tick that differs"))
        display.replay = std::move(*file);
    if (!display.record.empty() && !display.replay.empty())
        commandLine.fail("--record and --replay do not go together");
    showOverlay = display.overlay != false && commandLine.flag("--overlay", "start with the overlay that F3 shows");
    if (showOverlay) display.overlay = true;
    commandLine.endEngineFlags();
}

} // namespace limner
