#pragma once

#include "listing.hpp"

#include <functional>

namespace limner {

/// In full, through no link and with no last slash. It need not exist.
std::filesystem::path plainPath(const std::filesystem::path& path);

// These throw an Error that names the file and the cause.
/// Calls `take` with each part of a file in turn, so that a large one need not be in memory.
void readInParts(const std::filesystem::path& file, const std::function<void(std::string_view)>& take);
/// A reader finds the old bytes or the new, and never a part. Makes the file's folder if need be.
void replaceFile(const std::filesystem::path& file, std::string_view bytes);
void replaceWithCopy(const std::filesystem::path& file, const std::filesystem::path& original);

/// A folder that only this user can read, which goes with all that is in it.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace limner
