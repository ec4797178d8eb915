#include "out_folder.hpp"

#include "interrupts.hpp"
#include "strings.hpp"

#include <nlohmann/json.hpp>
#include <zlib.h>

#include <algorithm>

namespace limner::exporting {
namespace {

constexpr const char* workName = ".limner-export-draft";

std::uint32_t checksumOf(const fs::path& file) {
    std::uint32_t checksum = 0;
    readInChunks(file, [&](std::string_view part) {
        checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(part.data()), part.size());
    });
    return checksum;
}

bool entryExists(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

/// Moves a file between two folders, and removes the folders inside `from` that this leaves empty.
void moveFile(const fs::path& name, const fs::path& from, const fs::path& to) {
    fs::create_directories((to / name).parent_path());
    fs::rename(from / name, to / name);
    for (fs::path folder = name.parent_path(); !folder.empty() && os::removeEmptyFolder(from / folder);)
        folder = folder.parent_path();
}

} // namespace

OutFolder::OutFolder(const fs::path& path, const fs::path& project)
    : path_(resolvedPath(path)), work_(path_ / workName), draft_(work_ / "new") {
    try {
        if (isWithin(project, path_)) throw Error("it holds the project itself");
        for (const char* own : {"assets", "server"})
            if (isWithin(path_, resolvedPath(project / own)))
                throw Error("the project keeps its own files in " + std::string(own) + '/');
        const fs::path build = resolvedPath(project / "build");
        const bool isBuilds = path_ == build || path_.native().starts_with((build / "limner-").native());
        if (isBuilds && entryExists(project / "CMakeLists.txt")) throw Error("the project is built there");
        acquire();
    } catch (const std::exception& error) {
        release();
        const auto* system = dynamic_cast<const std::system_error*>(&error);
        throw Error("cannot export to " + quotedPath(path_) + ": " +
                    (system ? system->code().message() : error.what()) + ". Name another folder");
    }
}

OutFolder::~OutFolder() {
    release();
}

void OutFolder::acquire() {
    if (entryExists(path_) && !fs::is_directory(path_)) throw Error("it is not a folder");
    for (fs::path folder = path_; !entryExists(folder); folder = folder.parent_path())
        createdFolders_.push_back(folder);
    fs::create_directories(path_);

    os::File folder(path_, os::File::Mode::FolderLock);
    if (!folder.isOpen()) throw Error(folder.openError().message());
    if (!folder.tryLock()) throw Error("another export is going there");
    lock_ = std::move(folder);

    if (!entryExists(path_ / exportMark))
        for (const fs::path& entry : fs::directory_iterator(path_))
            if (!entry.filename().native().starts_with('.'))
                throw Error("it is no earlier export, and holds " + quotedPath(entry.filename()));
    previousFiles();       // throws now, rather than after the build
    fs::remove_all(work_); // left by an export that was killed
    fs::create_directories(draft_);
}

void OutFolder::release() noexcept {
    std::error_code ignored;
    if (lock_.isOpen()) fs::remove_all(work_, ignored);
    for (const fs::path& folder : createdFolders_) os::removeEmptyFolder(folder);
}

std::vector<fs::path> OutFolder::previousFiles() const {
    if (!entryExists(path_ / exportMark)) return {};
    Manifest manifest;
    try {
        nlohmann::json::parse(fileBytes(path_ / exportMark)).at("files").get_to(manifest);
    } catch (const nlohmann::json::exception&) {
        throw Error("its record of the earlier export, " + quotedPath(exportMark) + ", is damaged");
    }
    std::vector<fs::path> files;
    for (const auto& [name, checksum] : manifest) {
        const fs::path file = path_ / name;
        if (!entryExists(file)) continue;
        // A file reached through a link or ".." is not ours to remove, even if its checksum matches.
        const bool isInside = isWithin(file, path_) && fs::is_regular_file(file) && fs::canonical(file) == file;
        if (!isInside || checksumOf(file) != checksum)
            throw Error(quotedPath(name) + " has been changed since it was exported, and would be lost");
        files.emplace_back(name);
    }
    return files;
}

void OutFolder::prepareCommit() {
    previous_ = previousFiles(); // again, since the folder may have changed during the build
    const auto isPrevious = [&](const fs::path& name) { return std::ranges::count(previous_, name) > 0; };
    const auto refuse = [&](const fs::path& name) {
        throw Error("cannot export to " + quotedPath(path_) + ": " + quotedPath(name) +
                    " is in the way, and is not the earlier export's");
    };
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(draft_)) {
        const fs::path name = entry.path().lexically_relative(draft_);
        const fs::path place = path_ / name;
        if (!entry.is_directory()) manifest_[name.string()] = checksumOf(entry);
        if (!entryExists(place) || isPrevious(name)) continue;
        if (!fs::is_directory(fs::symlink_status(place))) refuse(name);
        if (entry.is_directory()) continue;
        for (const fs::directory_entry& inner : fs::recursive_directory_iterator(place))
            if (!inner.is_directory() && !isPrevious(inner.path().lexically_relative(path_))) refuse(name);
    }
    replaceFile(draft_ / exportMark, nlohmann::json{{"files", manifest_}}.dump(1) + '\n');
}

void OutFolder::commit() {
    struct Move {
        fs::path name, from, to;
    };
    // With this order, the manifest on disk always lists every exported file, even if we are killed.
    std::vector<Move> moves;
    moves.reserve(previous_.size() + manifest_.size() + 2);
    for (const fs::path& name : previous_) moves.push_back({name, path_, work_ / "old"});
    if (entryExists(path_ / exportMark)) moves.push_back({exportMark, path_, work_ / "old"});
    moves.push_back({exportMark, draft_, path_});
    for (const auto& [name, checksum] : manifest_) moves.push_back({name, draft_, path_});

    const os::InterruptGuard interruptGuard;
    auto next = moves.begin();
    try {
        for (; next != moves.end(); ++next) moveFile(next->name, next->from, next->to);
    } catch (const fs::filesystem_error&) {
        while (next != moves.begin()) {
            --next;
            moveFile(next->name, next->to, next->from);
        }
        throw;
    }
}

} // namespace limner::exporting
