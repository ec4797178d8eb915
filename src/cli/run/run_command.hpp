#pragma once

namespace limner {

/// `limner run`. Returns the exit status, which is the game's own once it has started. Throws an Error on failure.
int runRunCommand(int argc, const char* const* argv);

} // namespace limner
