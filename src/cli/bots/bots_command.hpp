#pragma once

namespace limner {

/// `limner bots`. Gives the exit status: 0, 1 unless every bot joined and was there at the end, or 2 for a bad command
/// line.
int runBotsCommand(int argc, const char* const* argv);

} // namespace limner
