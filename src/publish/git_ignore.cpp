#include "git_ignore.hpp"

#include "listing.hpp"

#include <git2.h>
#include <git2/sys/repository.h>

namespace limner {

namespace fs = std::filesystem;

namespace {

void checkGit(int status) {
    if (status >= 0) return;
    const git_error* error = git_error_last();
    throw Error(std::string("cannot read git's ignore rules: ") + (error ? error->message : "libgit2 failed"));
}

void startGit() {
    static const int status = [] {
        const int started = git_libgit2_init();
        // A server often runs as a different user from the repository's owner. Nothing in the repository is executed.
        return started < 0 ? started : git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
    }();
    checkGit(status);
}

} // namespace

GitIgnore::GitIgnore(const fs::path& folder) : repository_(nullptr, git_repository_free) {
    startGit();
    git_repository* opened = nullptr;
    git_repository_open_ext(&opened, folder.c_str(), 0, nullptr);
    repository_.reset(opened);
    if (const char* top = opened ? git_repository_workdir(opened) : nullptr) {
        const fs::path real = fs::weakly_canonical(top);
        if (real == folder) return;
        prefix_ = folder.lexically_relative(real);
        if (isWithin(folder, real) && !ignores("index.html")) return;
    }
    // Use an in-memory repository, so that only the folder's own rules apply.
    prefix_.clear();
    ignored_.clear();
    checkGit(git_repository_new(&opened));
    repository_.reset(opened);
    checkGit(git_repository_set_workdir(opened, folder.c_str(), 0));
}

bool GitIgnore::ignores(const fs::path& file) const {
    // Git never looks inside an ignored folder, so "!" cannot include a file there again. libgit2 would allow that.
    fs::path path;
    for (const fs::path& name : prefix_ / file) {
        path /= name;
        const auto [entry, isNew] = ignored_.try_emplace(path.native(), 0);
        if (isNew) checkGit(git_ignore_path_is_ignored(&entry->second, repository_.get(), path.c_str()));
        if (entry->second != 0) return true;
    }
    return false;
}

} // namespace limner
