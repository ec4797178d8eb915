#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace limner {

/// In ASCII's lower case.
std::string lowered(std::string_view text);

/// The text of a file, as far as is worth reading. Without its zeros, UTF-16 is as easy to search as UTF-8.
std::string searchableText(const std::filesystem::path& file);

/// What a page's text is in wherever it is not UTF-8: the encoding that it declares, or else Windows's.
std::string encodingOf(std::string_view html);

/// A page, a script or a style sheet as UTF-8 with no byte-order mark. Throws an Error that names it if it is neither
/// Unicode nor in `encoding`.
std::string textOf(const std::filesystem::path& file, const std::string& encoding);

} // namespace limner
