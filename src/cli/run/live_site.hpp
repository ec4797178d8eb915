#pragma once

#include "project/disk.hpp"
#include "project/modules.hpp"
#include "project/project.hpp"

namespace limner {

/// The folder that is served for a JavaScript or TypeScript project. It holds the engine's scripts and copies of only
/// those files that an export would publish, so nothing else can be fetched.
class LiveSite {
public:
    /// With `liveReload`, each page loads js/run/live.ts, which applies the changes that update() makes.
    LiveSite(Project project, bool liveReload);

    const std::filesystem::path& folder() const { return folder_.path(); }
    bool joinsRoom() const { return joinsRoom_; }
    /// False while the project's TypeScript has errors, which update() has printed.
    bool compiles() const { return compileErrors_.empty(); }
    /// Copies the project's changes, and returns the changed files. Throws an Error for a file that cannot be
    /// published.
    std::vector<std::filesystem::path> update();
    /// Has the next update() tell the pages that a file has changed, even if it is not published.
    void announce(const std::filesystem::path& file) { changedIn_[file] = ++version_; }

private:
    void compile(const Modules& modules, const std::string& encoding);
    void publish(const std::string& encoding);

    Project project_;
    bool liveReload_;
    bool joinsRoom_ = false;
    TemporaryFolder folder_;
    Listing copied_;
    int version_ = 0;
    int published_ = -1;
    std::map<std::string, int> changedIn_; // the last version in which each file changed

    bool isBundled_ = false;
    bool isBundleStale_ = false;
    os::FileStamp config_; // of tsconfig.json
    std::string compileErrors_;
};

} // namespace limner
