#pragma once

#include "disk.hpp"
#include "file.hpp"

#include <functional>

namespace limner {

/// Returns a path to `folder` without the characters that CMake, Ninja or a compiler's dependency file would misread.
/// If the folder's own path has any, this creates a symbolic link to it.
std::filesystem::path buildSafePathTo(const std::filesystem::path& folder);

/// The folder for one kind of build of a project. It is locked against other processes while this object exists.
class BuildFolder {
public:
    /// Calls `whileWaiting` until it gets the lock. Empties the folder if it was last used with another `cacheKey`.
    BuildFolder(std::filesystem::path path, const std::string& cacheKey, const std::function<void()>& whileWaiting);

    /// Whether CMake last ran for these inputs. After false, the folder counts as unconfigured until markConfigured().
    bool isConfiguredFor(const Listing& inputs);
    void markConfigured(const Listing& inputs);

    /// Removes stale objects that Ninja would keep. Ninja compares times, so it misses a file that was saved during its
    /// compilation, or restored with an old time.
    void dropStaleObjects(const Listing& inputs);

private:
    std::string readState(const char* name) const;

    std::filesystem::path path_;
    os::File lock_;
};

} // namespace limner
