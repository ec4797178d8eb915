#pragma once

#include <functional>
#include <memory>
#include <string>

// Hot reloading: under `limner run`, a game reads its files from its project's folder and reloads them when they
// change.
namespace limner {

/// The exit status with which a game asks `limner run` to start it again.
inline constexpr int restartStatus = 75;

/// Whether the environment variable LIMNER_LIVE names a project's folder, or a page has its tools on. Nothing below
/// may be called otherwise.
bool filesAreLive();

/// Watches a file, which need not exist yet, by the name that the game used. Returns its path in the project.
std::string watchFile(const std::string& name);

/// Calls `reload` whenever the file changes, for as long as `owner` lives. `reload` returns false if the game must
/// restart to show the change. If it throws an Error, the message is printed and the game keeps the old data.
void onFileChange(const std::string& name, std::weak_ptr<const void> owner, std::function<bool()> reload);

/// Reloads the files that have changed. Cheap enough to call in every frame. Returns false if the game must restart.
bool reloadChangedFiles();

/// A page watches no files, and is told of a change instead. False if it must be loaded again to show it.
bool reloadFile(const std::string& name);

} // namespace limner
