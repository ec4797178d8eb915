#pragma once

#include "strings.hpp"

#include <string>

namespace limner {

/// For a message about an unknown name: the first few known ones, as `"a", "b" or "c"`. Each item is a pair whose
/// first is the name.
template <class Pairs>
std::string listOfNames(const Pairs& known) {
    constexpr std::size_t most = 12;
    std::string list;
    std::size_t count = 0;
    for (const auto& [name, value] : known) {
        if (++count > most) return list + " or another";
        list += (count == 1 ? "" : count == known.size() ? " or " : ", ") + inQuotes(name);
    }
    return list;
}

} // namespace limner
