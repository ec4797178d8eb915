#pragma once

#include "selection.hpp"

namespace limner {

enum class Language : std::uint8_t { Cpp, Js };

/// A game's folder. It has no manifest: a CMakeLists.txt makes it C++, and otherwise an index.html makes it JavaScript.
struct Project {
    /// Throws an Error that says why the folder is no project.
    explicit Project(const std::filesystem::path& path);

    /// The files to publish, including index.html but not the engine's scripts. Reports a file that the game names but
    /// that cannot be published, or throws an Error if the game needs that file.
    Selection playerFiles() const;
    /// The same for the project's own server.
    Selection serverFiles() const;

    /// Creates the project's id if it has none. A failure is reported, not thrown.
    void ensureId() const;

    std::filesystem::path folder; ///< Absolute, with links resolved.
    Language language = Language::Cpp;
    bool hasServer = false; ///< Whether server/ has C++ sources, or rooms for a JavaScript project.

private:
    Selection select(Entry entry) const;

    mutable Selector selector_;
};

/// Reports the files that are not published, if there are any.
void reportLeftOut(const Selection& selection);

/// The text of a new project's .limner-id.
std::string newProjectId();

} // namespace limner
