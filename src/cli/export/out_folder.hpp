#pragma once

#include "files.hpp"
#include "file.hpp"

#include <map>
#include <vector>

namespace limner::exporting {

/// The folder that an export goes to. It keeps a record of what was exported there, and replaces only that: what the
/// author has added, such as a .git or a CNAME, stays. Until commit(), the earlier export is untouched.
class OutFolder {
public:
    /// Makes the folder, and keeps other exports out of it. Throws an Error if an export there could lose something.
    OutFolder(const fs::path& path, const fs::path& project);
    /// Without a commit, it leaves things as they were.
    ~OutFolder();
    OutFolder(const OutFolder&) = delete;
    OutFolder& operator=(const OutFolder&) = delete;

    /// An empty folder, to make the export in.
    const fs::path& draft() const { return draft_; }

    /// Notes what the draft holds. Throws an Error if something of the author's is in its way.
    void seal();
    /// Puts the sealed draft in the place of the earlier export: all of it, or if it throws, none.
    void commit();

private:
    /// Checksums, by path from the folder.
    using Record = std::map<std::string, std::uint32_t>;

    void claim();
    void release() noexcept;
    /// The files of the earlier export that are still there. Throws an Error if one has been changed.
    std::vector<fs::path> earlierFiles() const;

    fs::path path_;
    fs::path work_;
    fs::path draft_;
    std::vector<fs::path> made_; ///< The folders that were not there before, the innermost first.
    os::File lock_;
    Record record_;
    std::vector<fs::path> earlier_;
};

} // namespace limner::exporting
