// The id that keeps a game's saves apart from other games', whatever its title or address.
#pragma once

#include <filesystem>
#include <string>

namespace limner {

inline constexpr const char* projectIdFile = ".limner-id";

/// Empty if the folder has no such file, or if that is not one line of lower-case letters and digits.
std::string readProjectId(const std::filesystem::path& folder);

/// The id for a page under `root`: that of the nearest enclosing project, with a suffix if the page belongs to a game
/// in a subfolder. Empty if there is no project, or if the page is an export, which has its own id.
std::string idOfPage(const std::filesystem::path& root, const std::filesystem::path& page);
/// A short hash of a path, which does not reveal it.
std::string digestOfPath(const std::filesystem::path& path);

/// Inserts a <meta> ahead of the page's scripts, unless it has one of that name or `content` is empty. Neither string
/// is escaped.
std::string withMeta(std::string html, const std::string& name, const std::string& content);
inline std::string withProjectId(std::string html, const std::string& id) {
    return withMeta(std::move(html), "limner-id", id);
}

} // namespace limner
