#pragma once

namespace limner {

/// `limner export`. Returns the exit status, or throws an Error.
int runExportCommand(int argc, const char* const* argv);

} // namespace limner
