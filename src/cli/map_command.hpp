#pragma once

namespace limner {

/// `limner map`. Gives the exit status: 0, 1 if the map or anything in it failed, or 2 for a bad command line.
int runMapCommand(int argc, const char* const* argv);

} // namespace limner
