#pragma once

#include <string>

namespace limner {

/// Where a game's file is: beside the program (under `limner run`, in its project), or else in the working directory;
/// in a browser, among its assets. Throws an Error if it is not there.
std::string locateFile(const std::string& path);
/// Like locateFile(), but absolute, so that files which this one refers to are looked for only in its folder.
std::string fullPath(const std::string& path);
/// Reads a file of up to 256 MB. Throws an Error that gives the cause.
std::string readFile(const std::string& path);

} // namespace limner
