#pragma once

#include "project/disk.hpp"

#include <chrono>
#include <vector>

namespace limner {

/// Finds which of a project's files have been saved, added or removed. It looks at them in turn, which unlike inotify
/// needs no case for a new folder, a link, an editor's swap of files, or a disk that is another machine's.
class Watcher {
public:
    explicit Watcher(std::filesystem::path folder);

    /// Each change is given once, when the file has stayed the same for a moment. It is cheap to call often.
    std::vector<std::filesystem::path> changes();

private:
    std::filesystem::path folder_;
    Listing told_; // each file as it was when its last change was given
    Listing seen_; // and at the last look
    std::chrono::steady_clock::time_point nextLook_;
};

/// Such as "main.cpp" or "main.cpp and 2 more".
std::string summaryOf(const std::vector<std::filesystem::path>& files);

} // namespace limner
