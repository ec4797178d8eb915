#pragma once

#include "selection.hpp"

namespace limner {

enum class Language : std::uint8_t { Cpp, Js };

/// A game's folder. It has no manifest: a CMakeLists.txt makes it C++, and otherwise an index.html makes it JavaScript.
struct Project {
    /// Throws an Error that says why the folder is no project.
    explicit Project(const std::filesystem::path& path);

    /// What its players are given. A page's own index.html is among them, and the engine's scripts are not. It reports
    /// what the game names and may not have, and throws an Error for what the game needs and cannot be given.
    Selection playersFiles() const;
    /// The same for a C++ project's own server.
    Selection serversFiles() const;

    /// Gives it an id if it has none yet. If that cannot be done, it reports why and goes on without.
    void ensureId() const;

    std::filesystem::path folder; ///< In full, and through no link.
    Language language = Language::Cpp;
    bool multiplayer = false; ///< C++ has a server/ folder, and JavaScript names limner-net.js.

private:
    Selection select(Entry entry) const;

    mutable Selector selector_;
};

/// Tells the author which files players are not given, if there are any.
void reportLeftOut(const Selection& selection);

/// The text of a new project's .limner-id.
std::string newProjectId();

} // namespace limner
