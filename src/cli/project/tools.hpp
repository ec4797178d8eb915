#pragma once

#include "toolchain.hpp"

namespace limner {

/// The programs that build a C++ project.
struct Tools {
    std::filesystem::path cmake;
    std::filesystem::path ninja;
    std::filesystem::path compiler; ///< For the web, emcmake.
};

// These throw an Error that lists everything missing, and how to install it.
Tools findTools(const std::filesystem::path& prefix, Target target);
/// Checks for the system libraries that a desktop game links.
void requireLibraries();

} // namespace limner
