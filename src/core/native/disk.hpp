#pragma once

#include <string>

namespace limner {

/// Reads the file at exactly this path, up to a limit of 256 MB. Throws an Error that gives the cause of a failure.
std::string readWhole(const std::string& path);
/// A path that may have been written on Windows, as other systems and browsers take it.
std::string withForwardSlashes(std::string path);
/// The message for the current errno.
std::string lastSystemError();

} // namespace limner
