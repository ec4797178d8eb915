#pragma once

#include "project/disk.hpp"
#include "project/project.hpp"

namespace limner {

/// The folder that is served for a JavaScript project. It has copies of just what an export would give to players, so
/// nothing else can be reached, and the engine's scripts.
class LiveSite {
public:
    /// With `follows`, each page has a script that takes in what update() changes: js/run/live.ts.
    LiveSite(Project project, bool follows);

    const std::filesystem::path& folder() const { return folder_.path(); }
    /// Brings it up to date, and gives the files that differed. Throws an Error for one that cannot be given.
    std::vector<std::filesystem::path> update();

private:
    void publish(const std::string& encoding);

    Project project_;
    bool follows_;
    TemporaryFolder folder_;
    Listing copied_;
    int version_ = 0;
    int published_ = -1;
    std::map<std::string, int> changedIn_; // the last version in which each file changed
};

} // namespace limner
