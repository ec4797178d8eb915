#include "save_storage.hpp"

#include "environment.hpp"
#include "escapes.hpp"
#include "file.hpp"
#include "hash.hpp"
#include "native/disk.hpp"
#include "strings.hpp"

#include <filesystem>
#include <future>
#include <mutex>
#include <utility>

namespace limner {
namespace {

namespace fs = std::filesystem;

/// Escapes a game's id as a single folder name. Different ids give different names.
std::string folderNameOf(std::string_view id) {
    constexpr std::size_t longest = 200;
    std::string name;
    std::uint64_t hash = 0;
    for (const unsigned char c : id) {
        if (c < ' ' || c == '/' || c == '%' || (c == '.' && name.empty()))
            name += percentEscape(c);
        else
            name += static_cast<char>(c);
        hash = hashWith(hash, c);
    }
    return name.size() <= longest ? name : name.substr(0, longest) + "-" + std::to_string(hash);
}

/// Follows a symbolic link, since renaming onto the link would replace the link itself.
std::string resolveLink(const std::string& path) {
    std::error_code error;
    const fs::path file = fs::canonical(path, error);
    return error ? path : file.native();
}

/// Identifies a version of the save. Each write makes a new file, and so a new inode.
struct SaveVersion {
    SaveVersion() = default;
    explicit SaveVersion(const os::FileStamp& of) : stamp(of) { stamp.statusChanged = 0; } // a rename changes that

    bool operator==(const SaveVersion&) const = default;

    os::FileStamp stamp;
};

/// Keeps a file open so that no later file reuses its inode. File times are too coarse to tell two writes apart.
struct HeldFile {
    explicit HeldFile(const std::string& path) : file(path, os::File::Mode::Read), version(file.stamp()) {}

    os::File file;
    SaveVersion version;
};

/// Reads the save into `values`. The result's `changes` are left empty.
SaveStorage::Reading readSaveAt(const std::string& path, SaveValues& values, bool& isNewer) try {
    if (path.empty()) throw Error(os::noUserDataFolder);
    if (std::error_code error; fs::symlink_status(path, error).type() == fs::file_type::not_found) return {};
    const CheckedFile found = readSave(readWhole(path), values);
    isNewer = found.newer;
    return {.complete = found.problem.empty(), .found = true, .problem = found.problem};
} catch (const Error& error) {
    return {.denied = true, .problem = error.what()};
}

/// Moves a damaged save to an unused name, and returns that. Throws an Error that gives the cause of a failure.
std::string setAside(const std::string& path) {
    std::error_code error;
    std::string where;
    for (int number = 1; number == 1 || fs::exists(fs::symlink_status(where, error)); ++number)
        where = path + ".damaged-" + std::to_string(number);
    if (fs::is_symlink(path, error)) // keep the link, and do not leave it dangling
        fs::copy_file(path, where, error);
    else
        fs::rename(path, where, error);
    if (error) throw Error(error.message());
    return where;
}

class SaveFile final : public SaveStorage {
public:
    explicit SaveFile(std::string_view id) {
        if (const fs::path data = os::userDataFolder(); !data.empty())
            path_ = file_ = data / "limner" / folderNameOf(id) / "save";
    }

    const std::string& place() const override { return path_; }

    Reading read() override {
        const SaveVersion now(os::stampOf(file_));
        if (known_ && now == known_->version) return {};
        if (const std::scoped_lock lock(mutex_); written_ && now == written_->version) {
            known_ = std::exchange(written_, std::nullopt);
            isIntact_ = true;
            return {};
        }

        known_.emplace(path_); // before reading, so that a write in between causes another read
        readDuringWrite_ = job_.valid();
        SaveValues values;
        bool isNewer = false;
        Reading reading = readSaveAt(path_, values, isNewer);
        isIntact_ = reading.complete;
        for (auto& [key, value] : values) reading.changes.emplace_hint(reading.changes.end(), key, std::move(value));
        return reading;
    }

    void startWrite(const SaveChanges& changes, const SaveValues& all) override {
        job_ = std::async(std::launch::async, &SaveFile::write, this, std::cref(changes),
                          isIntact_ ? std::nullopt : std::optional(all), known_ ? known_->version : SaveVersion());
    }

    std::optional<Outcome> finishWrite(bool wait) override {
        if (!wait && job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
        if (std::exchange(readDuringWrite_, false)) known_.reset(); // that read skipped the keys being written
        return job_.get();
    }

private:
    /// Runs on the job's thread, under a lock shared with other copies of the game. `known` is the version last read.
    Outcome write(const SaveChanges& changes, std::optional<SaveValues> fallback, SaveVersion known) {
        Outcome outcome;
        try {
            const os::File lock = lockSave();
            SaveValues values;
            bool isNewer = false;
            const Reading reading = readSaveAt(path_, values, isNewer);
            const bool othersWrote = SaveVersion(os::stampOf(path_)) != known;
            if (reading.denied || isNewer) throw Error(reading.problem);
            if (!reading.complete) {
                if (!fallback) throw Error("it was damaged or removed a moment ago"); // the next write repairs it
                if (reading.found) outcome.setAside.push_back(setAside(path_));
                values = std::move(*fallback);
            }
            for (const auto& [key, value] : changes) {
                if (value)
                    values[key] = *value;
                else
                    values.erase(key);
            }
            replaceSave(writeSave(values), othersWrote);
        } catch (const Error& error) {
            outcome.problem = error.what();
        }
        return outcome;
    }

    os::File lockSave() const {
        if (path_.empty()) throw Error(os::noUserDataFolder);
        const fs::path folder = fs::path(path_).parent_path();
        std::error_code error;
        if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
        os::File lock(resolveLink(path_) + ".lock", os::File::Mode::Write); // NFS locks only files open for writing
        if (!lock.isOpen()) throw Error((error ? error : lock.openError()).message());
        lock.lock();
        return lock;
    }

    void replaceSave(std::string_view bytes, bool othersWrote) {
        const std::string target = resolveLink(path_);
        const std::string draft = target + ".new";
        // Sync before the rename, or a power cut could leave an empty save.
        const os::File file(draft, os::File::Mode::Overwrite);
        std::error_code error = file.writeAt(0, bytes);
        if (!error) error = file.sync();
        if (!error && !othersWrote) {
            const std::scoped_lock lock(mutex_);
            written_.emplace(draft);
        }
        if (!error) fs::rename(draft, target, error);
        if (error) {
            std::error_code ignored;
            fs::remove(draft, ignored);
            throw Error(error.message());
        }
        os::syncFolder(fs::path(target).parent_path());
    }

    std::string path_;
    fs::path file_;                 ///< The same, so that looking at it in each frame allocates nothing.
    std::optional<HeldFile> known_; // the file as it was last read
    bool isIntact_ = false;
    bool readDuringWrite_ = false;

    std::mutex mutex_;
    std::optional<HeldFile> written_; // a file with only this window's changes, which need not be read back
    std::future<Outcome> job_;        // declared last, so that it is destroyed first
};

} // namespace

std::unique_ptr<SaveStorage> SaveStorage::open(std::string_view id) {
    return std::make_unique<SaveFile>(id);
}

std::string SaveStorage::gameLocation() {
    return os::programPath();
}

std::string SaveStorage::formerGameName() {
    return os::programName();
}

} // namespace limner
