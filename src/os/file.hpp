// The file operations that std::filesystem and the standard streams lack.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace limner::os {

/// Identifies a version of a file, even if an editor swaps in a new file or keeps the old modification time.
struct FileStamp {
    std::int64_t modified = 0;      ///< In nanoseconds since 1970.
    std::int64_t statusChanged = 0; ///< The same unit. Renaming the file changes it too.
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;

    bool operator==(const FileStamp&) const = default;
};

/// All zero if the file does not exist.
FileStamp stampOf(const std::filesystem::path& file);

/// An open file. Child processes do not inherit it.
class File {
public:
    enum class Mode : std::uint8_t {
        Read,       ///< Does not wait for a writer if the path is a pipe.
        ReadNoLink, ///< Like Read, but fails if the path is a symbolic link.
        Write,      ///< Creates the file, or keeps its contents.
        Overwrite,  ///< Creates the file, or empties it.
        Create,     ///< Fails if the path exists.
        FolderLock, ///< The path is a folder, and is opened only for lock() and tryLock().
    };

    File() = default;
    /// Check openError() afterwards.
    File(const std::filesystem::path& path, Mode mode);
    File(File&& other) noexcept : handle_(std::exchange(other.handle_, -1)), openError_(other.openError_) {}
    File& operator=(File&& other) noexcept {
        std::swap(handle_, other.handle_);
        std::swap(openError_, other.openError_);
        return *this;
    }
    ~File();

    bool isOpen() const { return handle_ != -1; }
    std::error_code openError() const { return openError_; }
    /// False for a folder, a pipe or a device.
    bool isRegular() const;
    /// All zero if the file is not open.
    FileStamp stamp() const;

    /// Returns the number of bytes read, which is 0 at the end of the file or after an error.
    std::size_t readAt(std::uint64_t offset, std::span<char> buffer, std::error_code& error) const;
    std::error_code writeAt(std::uint64_t offset, std::string_view bytes) const;
    std::error_code truncate(std::uint64_t size) const;
    /// Waits until everything written is on the disk.
    std::error_code sync() const;

    /// Hands a file that is open for reading over to a C stream. Returns null, and stays open, if there is no memory.
    std::FILE* releaseAsStream();

    // An exclusive lock between processes, held until the file is closed. On a file system without locks, these
    // succeed.
    void lock() const;
    /// Returns false if another process holds the lock.
    bool tryLock() const;

private:
    std::intptr_t handle_ = -1; // a descriptor, or on Windows a HANDLE
    std::error_code openError_;
};

/// Waits until the folder's entries are on the disk, so that a rename in it survives a power cut.
void syncFolder(const std::filesystem::path& folder);
/// Returns false for a folder that has entries, and for anything that is not a folder.
bool removeEmptyFolder(const std::filesystem::path& folder);
/// Whether the path is a file that this user may run.
bool isExecutable(const std::filesystem::path& file);

/// Creates a folder that only this user can read. Its path is `prefix` and a unique suffix.
std::filesystem::path createUniqueFolder(const std::filesystem::path& prefix, std::error_code& error);
/// Creates a folder that only this user can read, unless it exists. Returns false if something else has the path.
bool ensurePrivateFolder(const std::filesystem::path& folder);

/// Matches a shell pattern, in which `*` does not match a slash and a backslash escapes the next character.
bool matchesGlob(const std::string& pattern, const std::filesystem::path& path);

} // namespace limner::os
