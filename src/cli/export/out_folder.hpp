#pragma once

#include "file.hpp"
#include "files.hpp"

#include <map>
#include <vector>

namespace limner::exporting {

/// An export's destination folder. A manifest lists the exported files, and only those are ever replaced, so a .git or
/// a CNAME that the author added stays. The previous export is untouched until commit().
class OutFolder {
public:
    /// Creates and locks the folder. Throws an Error if exporting there could lose a file.
    OutFolder(const fs::path& path, const fs::path& project);
    /// Rolls back, unless commit() was called.
    ~OutFolder();
    OutFolder(const OutFolder&) = delete;
    OutFolder& operator=(const OutFolder&) = delete;

    /// An empty folder in which to write the export.
    const fs::path& draft() const { return draft_; }

    /// Writes the draft's manifest. Throws an Error if the draft would overwrite one of the author's files.
    void prepareCommit();
    /// Replaces the previous export with the draft. If it throws, nothing has changed.
    void commit();

private:
    /// Checksums, by path from the folder.
    using Manifest = std::map<std::string, std::uint32_t>;

    void acquire();
    void release() noexcept;
    /// The files of the previous export that still exist. Throws an Error if one was modified.
    std::vector<fs::path> previousFiles() const;

    fs::path path_;
    fs::path work_;
    fs::path draft_;
    std::vector<fs::path> createdFolders_; ///< The folders that were not there before, the innermost first.
    os::File lock_;
    Manifest manifest_;
    std::vector<fs::path> previous_;
};

} // namespace limner::exporting
