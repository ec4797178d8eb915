#pragma once

#include "child_process.hpp"
#include "project/disk.hpp"

namespace limner::exporting {

namespace fs = std::filesystem;

/// Creates parent folders, and never overwrites. The copy is readable by all and not executable.
void copyFile(const fs::path& from, const fs::path& to);

/// Runs a tool and returns its output. Throws an Error if it fails or is missing. `package` is its Debian package.
std::string outputOf(const os::Command& command, const std::string& package);

/// Quotes a path for a message. Unlike inQuotes(), it never shortens it.
std::string quotedPath(const fs::path& path);
/// Such as "12 kB" or "3.4 MB".
std::string sizeText(std::uintmax_t bytes);

} // namespace limner::exporting
