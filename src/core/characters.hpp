#pragma once

#include <cstddef>
#include <string_view>

// Steps through UTF-8 by what a reader takes for one character: the extended grapheme clusters of UAX 29. A letter
// with its accents is one, and so are a flag and an emoji sequence. Offsets are in bytes.
namespace limner {

/// Where the character that starts at `at` ends. At or past the end of the text, it gives the text's size.
std::size_t nextCharacter(std::string_view text, std::size_t at);
/// Where the character that ends at `at` starts. At the start of the text, it gives 0.
std::size_t previousCharacter(std::string_view text, std::size_t at);

std::size_t countCharacters(std::string_view text);

} // namespace limner
