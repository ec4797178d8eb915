#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace limner {

enum class Language : std::uint8_t { Cpp, Js };

/// A game's folder. It has no manifest: a CMakeLists.txt makes it C++, and otherwise an index.html makes it JavaScript.
struct Project {
    /// Throws an Error that says why the folder is no project.
    explicit Project(const std::filesystem::path& path);

    /// What its players are given, by sorted paths from `folder`. Never a hidden file, nor what is in build/, server/ or
    /// node_modules/, nor an earlier export. Throws an Error for what cannot be given.
    std::vector<std::filesystem::path> assets() const;

    std::filesystem::path folder; ///< In full.
    Language language = Language::Cpp;
    bool multiplayer = false; ///< C++ has a server/ folder, and JavaScript names limner-net.js.
};

} // namespace limner
