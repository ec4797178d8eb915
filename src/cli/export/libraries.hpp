#pragma once

#include "files.hpp"

#include <set>

namespace limner::exporting {

/// A program's shared libraries, including indirect dependencies.
struct Libraries {
    /// Throws an Error if a library is missing, or if the program's RPATH lacks the lib/ folder beside it.
    explicit Libraries(const fs::path& program);

    std::map<std::string, fs::path> bundled; ///< The files to bundle, by soname.
    std::map<std::string, fs::path> unused;  ///< Those that must load but are never called.
    std::set<std::string> assumed;           ///< Those that the player's machine must have.
    std::string glibc;                       ///< The oldest version that satisfies them all, such as "2.34".
    std::string glibcxx;                     ///< The same for libstdc++.
};

/// Writes a stub for an unused library. It exports the same functions, and each returns zero.
void writeStubLibrary(const fs::path& library, const fs::path& file);

/// Copies each file's licence from its Debian package to `folder`, with an index. Returns the names of the files whose
/// licence was not found.
std::vector<std::string> copyLicences(const std::map<std::string, fs::path>& files, const fs::path& folder);

} // namespace limner::exporting
