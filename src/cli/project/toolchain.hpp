#pragma once

#include "project.hpp"
#include "words.hpp"

#include <functional>
#include <optional>

namespace limner {

/// The prefix that this command is installed under. Throws an Error if its files are not there.
std::filesystem::path installedPrefix();

enum class Target : std::uint8_t {
    Play,    ///< For `limner run`: quick to rebuild.
    Desktop, ///< To give away: optimised.
    Web,
};

/// What a build makes, somewhere under the project's build/. No asset is copied there.
struct Built {
    std::filesystem::path game; ///< The program, or game.wasm, with game.json beside it.
    std::optional<std::filesystem::path> server;
};

/// A fault in the project's own code, which its next edit may mend.
struct CodeError : Error {
    using Error::Error;
};

/// Builds a C++ project and shows its progress. Throws an Error that names a missing tool and how to get it, or a
/// CodeError after the compiler's own messages. It calls `meanwhile` often, which may throw to abandon the build.
Built build(const Project& project, Target target, const std::function<void()>& meanwhile = [] {});

} // namespace limner
