#pragma once

#include "project.hpp"
#include "strings.hpp"

#include <functional>
#include <optional>

namespace limner {

/// The prefix that this command is installed under. Throws an Error if Limner's files are missing from it.
std::filesystem::path installedPrefix();

enum class Target : std::uint8_t {
    Play,    ///< For `limner run`: quick to rebuild.
    Desktop, ///< For `limner export`: optimised.
    Web,
};

/// The outputs of a build, under the project's build/. Assets are not copied there.
struct BuildOutputs {
    std::filesystem::path game; ///< The program, or game.wasm, with game.json beside it.
    std::optional<std::filesystem::path> server;
};

/// An error in the project's own code, which the next edit may fix.
struct CodeError : Error {
    using Error::Error;
};

/// Builds a C++ project and prints its progress. Throws an Error that names a missing tool and how to install it, or a
/// CodeError after printing the compiler's messages. Calls `whileWaiting` often; it may throw to cancel the build.
BuildOutputs build(const Project& project, Target target, const std::function<void()>& whileWaiting = [] {});

} // namespace limner
