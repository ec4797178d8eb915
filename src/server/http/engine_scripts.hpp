#pragma once

#include <filesystem>

namespace limner::net {

/// The folder with limner.js: the installed one beside this program, that of the checkout's build for the browser, or
/// that of the Limner which a game's own server was built with. Empty if there is none.
std::filesystem::path findEngineFolder();

} // namespace limner::net
