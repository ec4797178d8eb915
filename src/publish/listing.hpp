#pragma once

#include "words.hpp"
#include "file.hpp"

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

/// By paths from a folder.
using Listing = std::map<std::filesystem::path, os::FileStamp>;

/// The author's own files in a project's folder: not the hidden ones, editors' backups, packages, or what a build or an
/// export made. A link to a folder is followed if that is inside, and otherwise listed. Throws an Error for too many.
Listing listProject(const std::filesystem::path& folder);
/// The same with the exported pages' folders, and with room for several games.
Listing listSite(const std::filesystem::path& folder);
/// Whether `limner export` has put a page in this folder.
bool isExportedSite(const std::filesystem::path& folder);

/// Whether `path` is `folder` or under it, by their names alone.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);
/// Without regard to case. Each has its dot.
bool hasExtension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions);
/// Whether a change to this file calls for a C++ project to be built again.
bool isBuildInput(const std::filesystem::path& file);

/// Such as: cannot read "a.png": Permission denied. `cause` is an errno.
Error diskError(const std::string& verb, const std::filesystem::path& file, int cause);
/// Throws a diskError().
std::string fileBytes(const std::filesystem::path& file, std::size_t most = std::numeric_limits<std::size_t>::max());

} // namespace limner
