#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace limner {

enum class Language : std::uint8_t { Cpp, Js };

/// A game's folder. It has no manifest: a CMakeLists.txt makes it C++, and otherwise an index.html makes it JavaScript.
struct Project {
    /// Throws an Error that says why the folder is no project.
    explicit Project(const std::filesystem::path& path);

    /// What its players are given, by sorted paths from `folder`: docs/projects.md has the rule. A page's own
    /// index.html is among them, and the engine's scripts are not. It reports what it keeps back that the game might
    /// have wanted, and throws an Error for what the game needs and cannot be given.
    std::vector<std::filesystem::path> assets() const;

    std::filesystem::path folder; ///< In full, and through no link.
    Language language = Language::Cpp;
    bool multiplayer = false; ///< C++ has a server/ folder, and JavaScript names limner-net.js.
};

/// The engine's scripts, which a page finds beside itself though they are not in its project.
inline constexpr std::array engineScripts{"limner.js", "limner-net.js", "limner.mjs", "limner-net.mjs"};

/// Whether a change to this file calls for a C++ project to be built again.
bool isBuildInput(const std::filesystem::path& file);

} // namespace limner
