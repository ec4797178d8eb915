#pragma once

namespace limner {

/// `limner new`. Gives the exit status, or throws an Error.
int runNewCommand(int argc, const char* const* argv);

} // namespace limner
