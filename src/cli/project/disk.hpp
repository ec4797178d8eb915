#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <limits>
#include <map>
#include <string>
#include <string_view>

namespace limner {

/// What tells one version of a file from the next, even when an editor swaps in a new file or keeps the old one's time.
struct Stamp {
    std::int64_t written = 0; ///< In nanoseconds, as is the next.
    std::int64_t touched = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;

    bool operator==(const Stamp&) const = default;
};

/// All zero if there is no such file.
Stamp stampOf(const std::filesystem::path& file);

/// The file that an export leaves in its folder, by which listProject() knows to pass that over.
inline constexpr const char* exportMark = ".limner-export";

/// By paths from a folder.
using Listing = std::map<std::filesystem::path, Stamp>;

/// The author's own files in a project's folder: not the hidden ones, editors' backups, packages, or what a build or an
/// export made. A link to a folder is followed if that is inside, and otherwise listed. Throws an Error for too many.
Listing listProject(const std::filesystem::path& folder);

/// In full, through no link and with no last slash. It need not exist.
std::filesystem::path plainPath(const std::filesystem::path& path);
/// Whether `path` is `folder` or under it, by their names alone.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);
/// Without regard to case. Each has its dot.
bool hasExtension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions);

// These throw an Error that names the file and the cause.
std::string fileBytes(const std::filesystem::path& file, std::size_t most = std::numeric_limits<std::size_t>::max());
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
