#pragma once

#include "replay_controller.hpp"

// Where recordings are stored. These functions are defined in native/ and in web/.
namespace limner {

/// A sink that writes a file, created at the first tick. In a browser it fills a download that the page offers.
ReplayController::Sink recordingAt(const std::string& path);
/// Reads from the working directory, or in a browser from the game's assets. Throws an Error that gives the cause.
std::string readRecording(const std::string& path);

} // namespace limner
