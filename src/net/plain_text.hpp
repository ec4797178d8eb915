#pragma once

#include <string>
#include <string_view>

namespace limner::net {

bool isUtf8(std::string_view text);

/// Makes a player's text one trimmed line, of at most `mostCharacters`. A line end or a tab becomes a space. Other
/// control characters, overrides of the writing direction, and bytes that are not UTF-8 are removed.
std::string plainText(std::string_view text, std::size_t mostCharacters);

} // namespace limner::net
