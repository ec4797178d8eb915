#include "command_line.hpp"

#include "words.hpp"

#include <limner/report.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <limits>

namespace limner {

CommandLine::CommandLine(int argc, const char* const* argv) {
    if (argc > 0 && argv) {
        program_ = argv[0];
        arguments_.assign(argv + 1, argv + argc);
    }
    wantsHelp_ = flag("--help", "print this and exit");
}

// The whole line is read again with every flag asked for so far, so that the order of asking changes nothing.
std::optional<std::string> CommandLine::take(const Asked& wanted) {
    if (std::none_of(asked_.begin(), asked_.end(), [&](const Asked& each) { return each.name == wanted.name; }))
        asked_.push_back(wanted);
    try {
        CLI::App parser;
        parser.allow_extras()->set_help_flag();
        for (const Asked& each : asked_) {
            if (each.placeholder.empty())
                parser.add_flag(each.name)->disable_flag_override();
            else
                parser.add_option(each.name)->take_last();
        }
        parser.parse(std::vector(arguments_.rbegin(), arguments_.rend()));
        rest_ = parser.remaining();
        const CLI::Option& option = *parser.get_option(wanted.name);
        if (option.empty()) return std::nullopt;
        auto value = option.as<std::string>();
        if (value.starts_with("--")) throw CLI::ArgumentMismatch(value);
        return value;
    } catch (const CLI::ArgumentMismatch&) {
        fail(wanted.name + (wanted.placeholder.empty() ? " takes no value" : " needs a value: " + wanted.placeholder));
    } catch (const CLI::Error& error) {
        fail(error.what());
    }
    return std::nullopt;
}

bool CommandLine::flag(std::string_view name, std::string_view help) {
    return take({std::string(name), "", std::string(help)}).has_value();
}

std::optional<std::string> CommandLine::text(std::string_view name, std::string_view placeholder,
                                             std::string_view help) {
    return take({std::string(name), std::string(placeholder), std::string(help)});
}

template <class Integer>
std::optional<Integer> CommandLine::integer(std::string_view name, Integer least, Integer most, std::string_view help) {
    const auto digits = text(name, "N", help);
    if (!digits) return std::nullopt;
    Integer value = 0;
    const char* end = digits->data() + digits->size();
    const auto [stop, error] = std::from_chars(digits->data(), end, value);
    if (error == std::errc() && stop == end && value >= least && value <= most) return value;
    fail(std::string(name) + " is " + inQuotes(*digits) + "; expected a whole number from " + std::to_string(least) +
         " to " + std::to_string(most));
    return std::nullopt;
}

template std::optional<int> CommandLine::integer(std::string_view, int, int, std::string_view);

std::vector<std::string> CommandLine::rest() {
    restTaken_ = true;
    return rest_;
}

void CommandLine::fail(const std::string& message) {
    if (problem_.empty()) problem_ = message;
}

std::optional<int> CommandLine::verdict() const {
    if (wantsHelp_) {
        std::printf("Usage: %s [FLAGS]\n\n", program_.c_str());
        for (const Asked& each : asked_)
            std::printf("  %-24s %s\n", (each.name + " " + each.placeholder).c_str(), each.help.c_str());
        return 0;
    }
    if (!problem_.empty()) {
        report(problem_);
        return 2;
    }
    if (restTaken_) return std::nullopt;

    // A game that asked for nothing may be reading argv itself, so it is told, but not stopped.
    const bool strict = asked_.size() > displayFlags_;
    const auto unknown = std::find_if(rest_.begin(), rest_.end(),
                                      [&](const std::string& each) { return strict || each.starts_with('-'); });
    if (unknown == rest_.end()) return std::nullopt;
    report("unknown argument " + inQuotes(*unknown) + (strict ? "" : ", left to the game") +
           "; --help lists the flags");
    return strict ? std::optional(2) : std::nullopt;
}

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
    if (commandLine.flag("--headless", "run without a window")) display.headless = true;
    if (const auto seed = commandLine.integer<std::uint64_t>("--seed", 0, std::numeric_limits<std::uint64_t>::max(),
                                                             "fix the random numbers"))
        display.seed = seed;
    frames = commandLine.integer<std::int64_t>("--frames", 1, 1'000'000'000,
                                               "show N frames of one tick each, as fast as possible, and exit");
    screenshot = commandLine.text("--screenshot", "FILE", "save the last frame as a PNG");
    commandLine.handToGame();
}

} // namespace limner
