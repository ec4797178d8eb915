#pragma once

#include "disk.hpp"
#include "file.hpp"

#include <functional>

namespace limner {

/// A path to `folder` with none of the characters that CMake, Ninja or a compiler's list of headers would misread.
/// That is its own if it has none, and otherwise a link that is made for the purpose.
std::filesystem::path plainPathTo(const std::filesystem::path& folder);

/// Where one kind of build of a project is made. Only one process at a time has it.
class BuildFolder {
public:
    /// Waits for it, calling `meanwhile`. It is emptied if it was last used with another `setting`.
    BuildFolder(std::filesystem::path path, const std::string& setting, const std::function<void()>& meanwhile);

    /// Whether it was last configured for these inputs. Until configured() it is taken not to be.
    bool isConfiguredFor(const Listing& inputs);
    void configured(const Listing& inputs);

    /// Ninja compares times, and so misses a file that was saved while it was being compiled, or put back with an old
    /// time. This removes the objects that it would wrongly keep.
    void dropStaleObjects(const Listing& inputs);

private:
    std::string note(const char* name) const;

    std::filesystem::path path_;
    os::File lock_;
};

} // namespace limner
