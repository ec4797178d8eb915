#pragma once

#include "file.hpp"
#include "strings.hpp"

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <limits>
#include <map>
#include <string>
#include <string_view>

namespace limner {

/// The file that an export leaves in its folder.
inline constexpr const char* exportMark = ".limner-export";

/// Files, by their paths relative to a folder.
using Listing = std::map<std::filesystem::path, os::FileStamp>;

/// Lists the author's files in a project. Skips hidden files, editors' backups, packages, and the output of builds and
/// exports. A link to a folder inside the project is followed; any other is listed. Throws an Error for too many files.
Listing listProject(const std::filesystem::path& folder);
/// The same, but includes exported sites, and allows more files.
Listing listSite(const std::filesystem::path& folder);
/// Whether `limner export` has put a page in this folder.
bool isExportedSite(const std::filesystem::path& folder);

/// Whether `path` is `folder` or under it. Links are not resolved.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);
/// Ignores case. Each extension includes its dot.
bool hasExtension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions);
/// Whether a change to this file requires a C++ project to be rebuilt.
bool isBuildInput(const std::filesystem::path& file);

/// Such as: cannot read "a.png": Permission denied. `cause` is an errno.
Error diskError(const std::string& verb, const std::filesystem::path& file, int cause);
/// Throws a diskError().
std::string fileBytes(const std::filesystem::path& file,
                      std::size_t maxBytes = std::numeric_limits<std::size_t>::max());

} // namespace limner
