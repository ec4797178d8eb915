#pragma once

#include <filesystem>
#include <map>
#include <memory>

struct git_repository;

namespace limner {

/// Git's ignore rules for the files in a folder, which need not be in a repository. If the repository round it ignores
/// the folder's own index.html, as it does a bundler's dist/, only the rules inside the folder count.
class GitIgnore {
public:
    /// `folder` is in full, and through no link. Throws an Error if the rules cannot be read, as ignores() does.
    explicit GitIgnore(const std::filesystem::path& folder);

    /// `file` is a path from the folder.
    bool ignores(const std::filesystem::path& file) const;

private:
    std::unique_ptr<git_repository, void (*)(git_repository*)> repository_;
    std::filesystem::path prefix_;                // from the repository's top to the folder
    mutable std::map<std::string, int> verdicts_; // by path from the top
};

} // namespace limner
