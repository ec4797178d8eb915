// The id that keeps a game's saves apart from other games', whatever its title or address.
#pragma once

#include <filesystem>
#include <string>

namespace limner {

inline constexpr const char* projectIdFile = ".limner-id";

/// Empty if the folder has no such file, or if that is not one line of lower-case letters and digits.
std::string readProjectId(const std::filesystem::path& folder);

/// The id for a page under `root`: that of the nearest project round it, and a suffix if the page belongs to a game in
/// a subfolder of that. Empty if there is none, or if the page is an export's, which has its own.
std::string idOfPage(const std::filesystem::path& root, const std::filesystem::path& page);
/// A short name for a path, which gives nothing of it away.
std::string digestOfPath(const std::filesystem::path& path);

/// A page with a <meta> of that name ahead of its scripts. It is unchanged if it has one, or if `content` is empty.
/// Neither text is escaped.
std::string withMeta(std::string html, const std::string& name, const std::string& content);
inline std::string withProjectId(std::string html, const std::string& id) {
    return withMeta(std::move(html), "limner-id", id);
}

} // namespace limner
