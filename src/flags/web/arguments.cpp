// The page turns each parameter of its URL's query into an argument: --name, or --name=value.
#include "command_line.hpp"
#include "strings.hpp"

#include <algorithm>

namespace limner {

// Web hosts, and sites that link to a game, add their own query parameters.
const bool CommandLine::allowsUnknownArguments = true;

std::optional<std::string> CommandLine::parseOption(const Option& requested) {
    std::optional<std::string> found;
    rest_.clear();
    for (const std::string& argument : arguments_) {
        std::string_view value = argument;
        const std::string_view name = takeUntil(value, "=");
        if (name == requested.name) found = value;
        if (std::none_of(options_.begin(), options_.end(), [&](const Option& each) { return each.name == name; }))
            rest_.push_back(argument);
    }
    if (!found || found->empty() == requested.placeholder.empty()) return found;
    failValue(requested);
    return std::nullopt;
}

} // namespace limner
