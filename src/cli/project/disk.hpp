#pragma once

#include "listing.hpp"

#include <functional>

namespace limner {

/// Makes a path absolute, resolves its links and removes a trailing slash. It need not exist.
std::filesystem::path resolvedPath(const std::filesystem::path& path);

// These throw an Error that names the file and the cause.
/// Calls `consume` with each chunk of a file, so that a large file need not fit in memory.
void readInChunks(const std::filesystem::path& file, const std::function<void(std::string_view)>& consume);
/// Replaces a file atomically, and creates its folder if needed.
void replaceFile(const std::filesystem::path& file, std::string_view bytes);
void replaceWithCopy(const std::filesystem::path& file, const std::filesystem::path& original);

/// A folder that only this user can read. It is removed with its contents on destruction.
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
