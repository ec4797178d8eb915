#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace limner {

/// Converts ASCII letters to lower case.
std::string lowered(std::string_view text);

/// Takes up to `maxDigits` hexadecimal digits off the front of `text`, as in an escape.
std::optional<char32_t> takeHex(std::string_view& text, std::size_t maxDigits);
/// Empty if the code point is invalid.
std::string utf8Of(char32_t character);

/// The encoding to assume for a page's text that is not valid UTF-8: the one it declares, or else windows-1252.
std::string fallbackEncoding(std::string_view html);

/// Reads a text file as UTF-8 without a byte-order mark. Throws an Error if it is neither Unicode nor in `encoding`.
std::string textOf(const std::filesystem::path& file, const std::string& encoding);

} // namespace limner
