#include "live_files.hpp"

#include "environment.hpp"
#include "native/disk.hpp"
#include "strings.hpp"
#include <mutex>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace limner {
namespace {

/// A file's modification time and size, or nothing if it does not exist.
using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

Stamp stampOf(const std::string& path) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    return failure ? Stamp() : std::pair(std::filesystem::last_write_time(path, failure), size);
}

/// Editors rewrite all their files on each export, changed or not, so the contents are compared too.
std::optional<std::size_t> contentHashOf(const std::string& path) try {
    return std::hash<std::string>()(readWhole(path));
} catch (const Error&) {
    return std::nullopt;
}

struct WatchedFile {
    struct Listener {
        std::weak_ptr<const void> owner;
        std::function<bool()> reload;
    };

    explicit WatchedFile(std::string where) : path(std::move(where)) {}

    /// A change counts only when two polls see the same stamp, so a file is not read while it is being written.
    bool hasChanged() {
        const Stamp now = stampOf(path);
        if (std::exchange(lastStamp, now) != now || !now || std::exchange(handledStamp, now) == now) return false;
        const auto before = std::exchange(contentHash, contentHashOf(path));
        return contentHash != before;
    }

    std::string path;
    // These start empty, which forces one more read: a change made during the first read may leave the same stamp.
    Stamp handledStamp;
    Stamp lastStamp;
    std::optional<std::size_t> contentHash = contentHashOf(path);
    std::vector<Listener> listeners;
    std::uint64_t lastListenerId = 0; // 0 if it has never had a listener
};

/// Empty unless `limner run` started the game. It is absolute, like the paths by which a map names its files.
std::filesystem::path liveFolder() {
    std::error_code ignored;
    return std::filesystem::absolute(os::environmentValue("LIMNER_LIVE"), ignored);
}

/// Polls each file's time. That costs microseconds and, unlike inotify, works for links and shared folders.
struct LiveProject {
    static constexpr std::chrono::milliseconds period{100};

    std::filesystem::path pathOf(const std::string& name) const { return folder / withForwardSlashes(name); }
    WatchedFile& watch(const std::string& name) {
        return files.try_emplace(pathOf(name).lexically_normal(), pathOf(name)).first->second;
    }

    const std::filesystem::path folder = liveFolder();
    std::recursive_mutex mutex;
    std::map<std::string, WatchedFile> files;
    std::uint64_t listenerCount = 0;
    std::chrono::steady_clock::time_point lastPoll;
};

LiveProject& liveProject() {
    static LiveProject project;
    return project;
}

std::string nameOf(const WatchedFile& file) {
    return inQuotes(std::filesystem::path(file.path).filename().string());
}

bool reloadInPlace(const WatchedFile& file) try {
    bool inPlace = file.lastListenerId != 0;
    for (const auto& [owner, reload] : std::vector(file.listeners)) // a copy, since reloading may add listeners
        if (const auto alive = owner.lock()) inPlace = reload() && inPlace;
    printError((inPlace ? "reloaded " : "starting again for ") + nameOf(file));
    return inPlace;
} catch (const Error& error) {
    printError("cannot reload " + nameOf(file) + ": " + error.what());
    return true;
}

} // namespace

bool filesAreLive() {
    return !liveProject().folder.empty();
}

std::string watchFile(const std::string& name) {
    const std::scoped_lock lock(liveProject().mutex);
    liveProject().watch(name);
    return liveProject().pathOf(name);
}

void onFileChange(const std::string& name, std::weak_ptr<const void> owner, std::function<bool()> reload) {
    const std::scoped_lock lock(liveProject().mutex);
    WatchedFile& file = liveProject().watch(name);
    file.lastListenerId = ++liveProject().listenerCount;
    std::erase_if(file.listeners, [&](const WatchedFile::Listener& old) { return old.owner.expired(); });
    file.listeners.push_back({std::move(owner), std::move(reload)});
}

bool reloadChangedFiles() {
    LiveProject& project = liveProject();
    const std::scoped_lock lock(project.mutex);
    const auto now = std::chrono::steady_clock::now();
    if (now - project.lastPoll < LiveProject::period) return true;
    project.lastPoll = now;
    // A file is loaded after the one that names it, so reload the latest first: a tileset's image before its map.
    std::multimap<std::uint64_t, const WatchedFile*, std::greater<>> changed;
    for (auto& [path, file] : project.files)
        if (file.hasChanged()) changed.emplace(file.lastListenerId, &file);
    return std::all_of(changed.begin(), changed.end(), [](const auto& each) { return reloadInPlace(*each.second); });
}

} // namespace limner
