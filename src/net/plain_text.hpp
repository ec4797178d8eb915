#pragma once

#include <string>
#include <string_view>

namespace limner::net {

bool isUtf8(std::string_view text);

/// A player's text as one line of at most so many characters, with no space at its ends. A line end or a tab becomes a
/// space. Other control characters, those that override the direction of writing, and bytes that are not UTF-8 go.
std::string plainText(std::string_view text, std::size_t mostCharacters);

} // namespace limner::net
