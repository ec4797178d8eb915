#include "command_line.hpp"

#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <charconv>
#include <cstdio>

namespace limner {

namespace {

/// Removes what may be a password: a mistyped flag's value, or the start of a stray URL.
std::string withoutSecrets(const std::string& argument) {
    const std::size_t at = argument.rfind('@');
    const std::size_t equals = argument.find('=');
    return equals < at ? argument.substr(0, equals) : at == std::string::npos ? argument : "..." + argument.substr(at);
}

} // namespace

CommandLine::CommandLine(int argc, const char* const* argv) {
    if (argc > 0 && argv) {
        program_ = argv[0];
        arguments_.assign(argv + 1, argv + argc);
    }
    wantsHelp_ = flag("--help", "print this and exit");
}

// The whole command line is parsed again for each new option, so the order in which they are added does not matter.
std::optional<std::string> CommandLine::addAndParse(const Option& requested) {
    if (std::none_of(options_.begin(), options_.end(), [&](const Option& each) { return each.name == requested.name; }))
        options_.push_back(requested);
    return parseOption(requested);
}

bool CommandLine::flag(std::string_view name, std::string_view help) {
    return addAndParse({std::string(name), "", std::string(help)}).has_value();
}

std::optional<std::string> CommandLine::text(std::string_view name, std::string_view placeholder,
                                             std::string_view help) {
    return addAndParse({std::string(name), std::string(placeholder), std::string(help)});
}

std::optional<std::string> CommandLine::path(std::string_view name, std::string_view placeholder,
                                             std::string_view help) {
    const Option requested{std::string(name), std::string(placeholder), std::string(help)};
    auto value = addAndParse(requested);
    if (value == "") failValue(requested);
    return value;
}

template <class Integer>
std::optional<Integer> CommandLine::integer(std::string_view name, Integer min, Integer max, std::string_view help) {
    const auto digits = text(name, "N", help);
    if (!digits) return std::nullopt;
    Integer value = 0;
    const char* end = digits->data() + digits->size();
    const auto [stop, error] = std::from_chars(digits->data(), end, value);
    if (error == std::errc() && stop == end && value >= min && value <= max) return value;
    fail(std::string(name) + " is " + inQuotes(*digits) + "; expected a whole number from " + std::to_string(min) +
         " to " + std::to_string(max));
    return std::nullopt;
}

template std::optional<int> CommandLine::integer(std::string_view, int, int, std::string_view);
template std::optional<std::int64_t> CommandLine::integer(std::string_view, std::int64_t, std::int64_t,
                                                          std::string_view);
template std::optional<std::uint64_t> CommandLine::integer(std::string_view, std::uint64_t, std::uint64_t,
                                                           std::string_view);

std::vector<std::string> CommandLine::rest() {
    restTaken_ = true;
    return rest_;
}

void CommandLine::fail(const std::string& message) {
    if (error_.empty()) error_ = message;
}

void CommandLine::failValue(const Option& flag) {
    fail(flag.name + (flag.placeholder.empty() ? " takes no value" : " needs a value: " + flag.placeholder));
}

std::optional<int> CommandLine::validate() const {
    if (wantsHelp_) {
        std::string help = "Usage: " + program_ + " [FLAGS]\n";
        for (const Option& each : options_) {
            std::string usage = each.name + " " + each.placeholder;
            usage.resize(std::max<std::size_t>(usage.size(), 24), ' ');
            help += "\n  " + usage + " " + each.help;
        }
        std::puts(help.c_str()); // printf would add 5% to a small game's page
        return 0;
    }
    if (!error_.empty()) {
        report(error_);
        return 2;
    }
    if (restTaken_) return std::nullopt;

    // A game that added no option may be reading argv itself, so it gets a warning but still runs.
    const bool strict = !allowsUnknownArguments && hasGameFlags();
    const auto unknown = std::find_if(rest_.begin(), rest_.end(),
                                      [&](const std::string& each) { return strict || each.starts_with('-'); });
    if (unknown == rest_.end()) return std::nullopt;
    report("unknown argument " + inQuotes(withoutSecrets(*unknown)) + (strict ? "" : ", left to the game") +
           "; --help lists the flags");
    return strict ? std::optional(2) : std::nullopt;
}

} // namespace limner
