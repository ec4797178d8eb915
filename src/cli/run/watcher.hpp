#pragma once

#include "project/disk.hpp"

#include <chrono>
#include <vector>

namespace limner {

/// Finds the project's files that were saved, added or removed. It polls, which unlike inotify needs no special
/// handling of new folders, links, editors that replace files, or network disks.
class Watcher {
public:
    explicit Watcher(std::filesystem::path folder);

    /// Returns each change once, after the file has stopped changing. It is cheap to call often.
    std::vector<std::filesystem::path> changes();

private:
    std::filesystem::path folder_;
    Listing reported_; // each file as of its last reported change
    Listing lastScan_; // each file as of the last scan
    std::chrono::steady_clock::time_point nextScan_;
};

/// Whether a file may be a part of a map.
bool isMapData(const std::filesystem::path& file);

/// Such as "main.cpp" or "main.cpp and 2 more".
std::string summaryOf(const std::vector<std::filesystem::path>& files);

} // namespace limner
