#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace limner {

/// What a page's text is in wherever it is not UTF-8: the encoding that it declares, or else Windows's.
std::string encodingOf(std::string_view html);

/// A page, a script or a style sheet as UTF-8 with no byte-order mark. Throws an Error that names it if it is neither
/// Unicode nor in `encoding`.
std::string textOf(const std::filesystem::path& file, const std::string& encoding);

} // namespace limner
