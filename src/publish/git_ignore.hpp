#pragma once

#include <filesystem>
#include <map>
#include <memory>

struct git_repository;

namespace limner {

/// Git's ignore rules for the files in a folder, which need not be in a repository. If the enclosing repository ignores
/// the folder's index.html, as it would a bundler's dist/, only the rules inside the folder apply.
class GitIgnore {
public:
    /// `folder` is absolute, with links resolved. This and ignores() throw an Error if the rules cannot be read.
    explicit GitIgnore(const std::filesystem::path& folder);

    /// `file` is relative to the folder.
    bool ignores(const std::filesystem::path& file) const;

private:
    std::unique_ptr<git_repository, void (*)(git_repository*)> repository_;
    std::filesystem::path prefix_;               // from the repository's top to the folder
    mutable std::map<std::string, int> ignored_; // by path from the top
};

} // namespace limner
