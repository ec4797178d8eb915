#pragma once

#include <functional>
#include <memory>
#include <string>

// Under `limner run`, a game reads its files from its project's folder, and takes up changes to them as it plays.
namespace limner {

/// The exit status with which a game asks `limner run` to start it again.
inline constexpr int restartStatus = 75;

#ifdef __wasm__
constexpr bool filesAreLive() {
    return false;
}
#else
/// Whether the environment variable LIMNER_LIVE names a project's folder. Nothing below may be called otherwise.
bool filesAreLive();
#endif

/// Watches a file by the name that the game gave it, be it there yet or not. Gives its path in the project.
std::string watchFile(const std::string& name);

/// Has `reload` called when that file changes, for as long as `owner` lasts. It gives false if the game must start
/// again to show the change. If it throws an Error, that is printed, and the game goes on with what it had.
void onFileChange(const std::string& name, std::weak_ptr<const void> owner, std::function<bool()> reload);

/// Reloads what has changed. It is cheap enough for each frame. False if the game must start again.
bool reloadChangedFiles();

} // namespace limner
