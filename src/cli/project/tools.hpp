#pragma once

#include "toolchain.hpp"

namespace limner {

/// The programs that build a C++ project.
struct Tools {
    std::filesystem::path cmake;
    std::filesystem::path ninja;
    std::filesystem::path compiler; ///< For the web, emcmake.
};

// These throw an Error that names all that is missing, and how to get it.
Tools findTools(const std::filesystem::path& prefix, Target target);
/// The system's libraries that a game for the desktop links.
void requireLibraries();

} // namespace limner
