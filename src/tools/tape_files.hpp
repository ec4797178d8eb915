#pragma once

#include "tape.hpp"

// Where recordings are kept. These are in native/ and in web/.
namespace limner {

/// A file, which is made at the first tick; in a browser, a download that the page offers.
Tape::Sink recordingAt(const std::string& path);
/// From the working directory; in a browser, from the game's assets. Throws an Error that gives the cause.
std::string readRecording(const std::string& path);

} // namespace limner
