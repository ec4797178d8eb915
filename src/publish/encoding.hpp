#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace limner {

/// In ASCII's lower case.
std::string lowered(std::string_view text);

/// Takes up to `most` hexadecimal digits off the front of `text`, as in an escape.
std::optional<char32_t> takeHex(std::string_view& text, std::size_t most);
/// Empty for a number that is no character's.
std::string utf8Of(char32_t character);

/// What a page's text is in wherever it is not UTF-8: the encoding that it declares, or else Windows's.
std::string encodingOf(std::string_view html);

/// A page, a script or a style sheet as UTF-8 with no byte-order mark. Throws an Error that names it if it is neither
/// Unicode nor in `encoding`.
std::string textOf(const std::filesystem::path& file, const std::string& encoding);

} // namespace limner
