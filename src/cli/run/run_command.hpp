#pragma once

namespace limner {

/// `limner run`. Gives the exit status, which is the game's once that has started, or throws an Error.
int runRunCommand(int argc, const char* const* argv);

} // namespace limner
