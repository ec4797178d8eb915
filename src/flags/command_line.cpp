#include "command_line.hpp"

#include "words.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <charconv>
#include <cstdio>

namespace limner {

namespace {

/// A mistyped flag's value, or a stray URL's, may be a password.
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

// The whole line is read again with every flag asked for so far, so that the order of asking changes nothing.
std::optional<std::string> CommandLine::take(const Asked& wanted) {
    if (std::none_of(asked_.begin(), asked_.end(), [&](const Asked& each) { return each.name == wanted.name; }))
        asked_.push_back(wanted);
    return read(wanted);
}

bool CommandLine::flag(std::string_view name, std::string_view help) {
    return take({std::string(name), "", std::string(help)}).has_value();
}

std::optional<std::string> CommandLine::text(std::string_view name, std::string_view placeholder,
                                             std::string_view help) {
    return take({std::string(name), std::string(placeholder), std::string(help)});
}

std::optional<std::string> CommandLine::path(std::string_view name, std::string_view placeholder,
                                             std::string_view help) {
    const Asked wanted{std::string(name), std::string(placeholder), std::string(help)};
    auto value = take(wanted);
    if (value == "") failValue(wanted);
    return value;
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
template std::optional<std::int64_t> CommandLine::integer(std::string_view, std::int64_t, std::int64_t,
                                                          std::string_view);
template std::optional<std::uint64_t> CommandLine::integer(std::string_view, std::uint64_t, std::uint64_t,
                                                           std::string_view);

std::vector<std::string> CommandLine::rest() {
    restTaken_ = true;
    return rest_;
}

void CommandLine::fail(const std::string& message) {
    if (problem_.empty()) problem_ = message;
}

void CommandLine::failValue(const Asked& flag) {
    fail(flag.name + (flag.placeholder.empty() ? " takes no value" : " needs a value: " + flag.placeholder));
}

std::optional<int> CommandLine::verdict() const {
    if (wantsHelp_) {
        std::string help = "Usage: " + program_ + " [FLAGS]\n";
        for (const Asked& each : asked_) {
            std::string usage = each.name + " " + each.placeholder;
            usage.resize(std::max<std::size_t>(usage.size(), 24), ' ');
            help += "\n  " + usage + " " + each.help;
        }
        std::puts(help.c_str()); // printf would be a twentieth of a small game's page
        return 0;
    }
    if (!problem_.empty()) {
        report(problem_);
        return 2;
    }
    if (restTaken_) return std::nullopt;

    // A game that asked for nothing may be reading argv itself, so it is told, but not stopped.
    const bool strict = !othersAddArguments && asked_.size() > displayFlags_;
    const auto unknown = std::find_if(rest_.begin(), rest_.end(),
                                      [&](const std::string& each) { return strict || each.starts_with('-'); });
    if (unknown == rest_.end()) return std::nullopt;
    report("unknown argument " + inQuotes(withoutSecrets(*unknown)) + (strict ? "" : ", left to the game") +
           "; --help lists the flags");
    return strict ? std::optional(2) : std::nullopt;
}

} // namespace limner
