// The page makes each part of its address's query an argument: --name, or --name=value.
#include "command_line.hpp"
#include "words.hpp"

#include <algorithm>

namespace limner {

// Hosts, and sites that link to a game, add to the query as they like.
const bool CommandLine::othersAddArguments = true;

std::optional<std::string> CommandLine::read(const Asked& wanted) {
    std::optional<std::string> found;
    rest_.clear();
    for (const std::string& argument : arguments_) {
        std::string_view value = argument;
        const std::string_view name = takeUntil(value, "=");
        if (name == wanted.name) found = value;
        if (std::none_of(asked_.begin(), asked_.end(), [&](const Asked& each) { return each.name == name; }))
            rest_.push_back(argument);
    }
    if (!found || found->empty() == wanted.placeholder.empty()) return found;
    failValue(wanted);
    return std::nullopt;
}

} // namespace limner
