#pragma once

#include "project/disk.hpp"
#include "process.hpp"

namespace limner::exporting {

namespace fs = std::filesystem;

/// Makes the folders on the way, and overwrites nothing. All may read the copy, and none may run it.
void copyFile(const fs::path& from, const fs::path& to);

/// What a tool prints. Throws an Error if it fails, or if it is missing: Debian has it in `package`.
std::string outputOf(const os::Command& command, const std::string& package);

/// A path for a message. Unlike inQuotes(), it is never cut short.
std::string quotedPath(const fs::path& path);
/// Such as "12 kB" or "3.4 MB".
std::string sizeText(std::uintmax_t bytes);

} // namespace limner::exporting
