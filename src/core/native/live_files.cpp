#include "live_files.hpp"

#include "lock.hpp"
#include "native/disk.hpp"
#include "words.hpp"
#include "environment.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace limner {
namespace {

/// What tells, without reading a file, that it may have changed. Nothing if it is not there.
using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

Stamp stampOf(const std::string& path) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    return failure ? Stamp() : std::pair(std::filesystem::last_write_time(path, failure), size);
}

/// Tools write all their files on each export, changed or not.
std::optional<std::size_t> contentOf(const std::string& path) try {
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

    /// A change counts once two looks agree, so that a file is not read while it is being written.
    bool hasChanged() {
        const Stamp now = stampOf(path);
        if (std::exchange(seen, now) != now || !now || std::exchange(taken, now) == now) return false;
        const auto before = std::exchange(content, contentOf(path));
        return content != before;
    }

    std::string path;
    // These start empty, so that it is read once more: a change in the instant of the first may leave the same stamp.
    Stamp taken;
    Stamp seen;
    std::optional<std::size_t> content = contentOf(path);
    std::vector<Listener> listeners;
    std::uint64_t listenedAt = 0; // 0 if nothing ever could reload it
};

/// Empty if there is none. It is absolute, as the paths are by which a map names its files.
std::filesystem::path liveFolder() {
    std::error_code ignored;
    return std::filesystem::absolute(os::environmentValue("LIMNER_LIVE"), ignored);
}

/// Looking at each file's time costs microseconds, and unlike inotify works for links and shared folders too.
struct LiveProject {
    static constexpr std::chrono::milliseconds period{100};

    std::filesystem::path pathOf(const std::string& name) const { return folder / name; }
    WatchedFile& watch(const std::string& name) {
        return files.try_emplace(pathOf(name).lexically_normal(), pathOf(name)).first->second;
    }

    const std::filesystem::path folder = liveFolder();
    Mutex mutex;
    std::map<std::string, WatchedFile> files;
    std::uint64_t listenings = 0;
    std::chrono::steady_clock::time_point lastLook;
};

LiveProject& liveProject() {
    static LiveProject project;
    return project;
}

std::string nameOf(const WatchedFile& file) {
    return inQuotes(std::filesystem::path(file.path).filename().string());
}

bool reloadInPlace(const WatchedFile& file) try {
    bool inPlace = file.listenedAt != 0;
    for (const auto& [owner, reload] : std::vector(file.listeners)) // which may add listeners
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
    file.listenedAt = ++liveProject().listenings;
    std::erase_if(file.listeners, [&](const WatchedFile::Listener& old) { return old.owner.expired(); });
    file.listeners.push_back({std::move(owner), std::move(reload)});
}

bool reloadChangedFiles() {
    LiveProject& project = liveProject();
    const std::scoped_lock lock(project.mutex);
    const auto now = std::chrono::steady_clock::now();
    if (now - project.lastLook < LiveProject::period) return true;
    project.lastLook = now;
    // A file is asked for after the one that names it, so the latest go first: a tileset's image before its map.
    std::multimap<std::uint64_t, const WatchedFile*, std::greater<>> changed;
    for (auto& [path, file] : project.files)
        if (file.hasChanged()) changed.emplace(file.listenedAt, &file);
    return std::all_of(changed.begin(), changed.end(), [](const auto& each) { return reloadInPlace(*each.second); });
}

} // namespace limner
