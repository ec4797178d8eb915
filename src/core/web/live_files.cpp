// A page is told of each change by js/dev/reload.ts.

#include "live_files.hpp"

#include "web/host.hpp"

#include <algorithm>
#include <vector>

namespace limner {
namespace host {

LIMNER_IMPORT(toolsAreOn) bool toolsAreOn();

} // namespace host

namespace {

struct FileWatcher {
    std::string name;
    std::weak_ptr<const void> owner;
    std::function<bool()> reload;
};

std::vector<FileWatcher> watchers;

} // namespace

bool filesAreLive() {
    return host::toolsAreOn();
}

std::string watchFile(const std::string& name) {
    return name;
}

void onFileChange(const std::string& name, std::weak_ptr<const void> owner, std::function<bool()> reload) {
    if (watchers.size() == watchers.capacity())
        std::erase_if(watchers, [](const FileWatcher& watcher) { return watcher.owner.expired(); });
    watchers.push_back({name, std::move(owner), std::move(reload)});
}

bool reloadChangedFiles() {
    return true;
}

bool reloadFile(const std::string& name) {
    const std::vector<FileWatcher> all = watchers; // a reload may add more
    return std::all_of(all.begin(), all.end(), [&](const FileWatcher& watcher) {
        return watcher.name != name || watcher.owner.expired() || watcher.reload();
    });
}

} // namespace limner
