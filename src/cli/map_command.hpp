#pragma once

namespace limner {

/// `limner map`. Returns 0, 1 if the map or any of its files failed to load, or 2 for a bad command line.
int runMapCommand(int argc, const char* const* argv);

} // namespace limner
