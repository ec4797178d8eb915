#pragma once

#include "files.hpp"

#include <set>

namespace limner::exporting {

/// The shared libraries of a program, and of those that must travel with it.
struct Libraries {
    /// Throws an Error if one is missing, or if the program would not look in the lib/ beside it.
    explicit Libraries(const fs::path& program);

    std::map<std::string, fs::path> carried; ///< Their files here, by the names that are asked for.
    std::map<std::string, fs::path> unused;  ///< The same for those that must load, but that nothing calls.
    std::set<std::string> assumed;           ///< Those that the player's machine must have.
    std::string glibc;                       ///< The oldest version that serves them all, such as "2.34".
    std::string glibcxx;                     ///< The same for libstdc++.
};

/// Writes a library that loads in the place of an unused one. It has the same functions' names, and each returns zero.
void writeStandIn(const fs::path& library, const fs::path& file);

/// Copies the licence of each file, as its Debian package gives it, to `folder`, with a list of which is whose. Gives
/// the names of the files for which it found none.
std::vector<std::string> copyLicences(const std::map<std::string, fs::path>& files, const fs::path& folder);

} // namespace limner::exporting
