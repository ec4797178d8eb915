#pragma once

#include "strings.hpp"

#include <algorithm>
#include <array>

namespace limner {

template <std::size_t N>
bool isOneOf(std::string_view word, const std::array<const char*, N>& words) {
    return std::any_of(words.begin(), words.end(), [&](const char* each) { return equalsIgnoreCase(word, each); });
}

inline bool isFontFile(std::string_view family) {
    return isOneOf(family.substr(family.rfind('.') + 1), std::array{"ttf", "otf", "ttc", "woff", "woff2"});
}

/// Takes one family off a CSS list, without its quotes.
inline std::string_view takeFamily(std::string_view& list) {
    list = trimmed(list);
    if (!list.starts_with('"') && !list.starts_with('\'')) return trimmed(takeUntil(list, ","));
    const std::string_view quote = list.substr(0, 1);
    list.remove_prefix(1);
    const std::string_view family = takeUntil(list, quote);
    takeUntil(list, ",");
    return family;
}

} // namespace limner
