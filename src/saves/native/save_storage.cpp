#include "save_storage.hpp"

#include "escapes.hpp"
#include "hash.hpp"
#include "native/disk.hpp"
#include "words.hpp"
#include "environment.hpp"
#include "file.hpp"

#include <filesystem>
#include <future>
#include <mutex>
#include <utility>

namespace limner {
namespace {

namespace fs = std::filesystem;

/// A name that stays one folder, and that no other id has.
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

/// Where a symbolic link leads, or else the path itself. A rename onto the link would replace the link.
std::string fileBehind(const std::string& path) {
    std::error_code failure;
    const fs::path file = fs::canonical(path, failure);
    return failure ? path : file.native();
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

/// Gives no changes: what the file holds is put in `values`.
SaveStorage::Reading readSaveAt(const std::string& path, SaveValues& values, bool& isNewer) try {
    if (path.empty()) throw Error(os::noUserDataFolder);
    if (std::error_code failure; fs::symlink_status(path, failure).type() == fs::file_type::not_found) return {};
    const Unsealed found = readSave(readWhole(path), values);
    isNewer = found.newer;
    return {.complete = found.problem.empty(), .found = true, .problem = found.problem};
} catch (const Error& error) {
    return {.denied = true, .problem = error.what()};
}

/// Keeps a damaged save under a name that nothing has yet, and gives that. Throws an Error that gives the cause.
std::string setAside(const std::string& path) {
    std::error_code failure;
    std::string where;
    for (int number = 1; number == 1 || fs::exists(fs::symlink_status(where, failure)); ++number)
        where = path + ".damaged-" + std::to_string(number);
    if (fs::is_symlink(path, failure)) // a link stays, and must never lead nowhere
        fs::copy_file(path, where, failure);
    else
        fs::rename(path, where, failure);
    if (failure) throw Error(failure.message());
    return where;
}

class SaveFile final : public SaveStorage {
public:
    explicit SaveFile(std::string_view id) {
        if (const fs::path data = os::userDataFolder(); !data.empty()) place_ = data / "limner" / folderNameOf(id) / "save";
    }

    const std::string& place() const override { return place_; }

    Reading read() override {
        const SaveVersion now(os::stampOf(place_));
        if (known_ && now == known_->version) return {};
        if (const std::scoped_lock lock(mutex_); written_ && now == written_->version) {
            known_ = std::exchange(written_, std::nullopt);
            isSound_ = true;
            return {};
        }

        known_.emplace(place_); // before the reading, so that a write in between is read again
        readDuringWrite_ = job_.valid();
        SaveValues values;
        bool isNewer = false;
        Reading reading = readSaveAt(place_, values, isNewer);
        isSound_ = reading.complete;
        for (auto& [key, value] : values) reading.changes.emplace_hint(reading.changes.end(), key, std::move(value));
        return reading;
    }

    void startWrite(const SaveChanges& changes, const SaveValues& all) override {
        job_ = std::async(std::launch::async, &SaveFile::write, this, std::cref(changes),
                          isSound_ ? std::nullopt : std::optional(all), known_ ? known_->version : SaveVersion());
    }

    std::optional<Outcome> finishWrite(bool wait) override {
        if (!wait && job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
        if (std::exchange(readDuringWrite_, false)) known_.reset(); // the keys being written were left out of that
        return job_.get();
    }

private:
    /// On the job's thread, in turn with other windows. `known` is the file that this window's values agree with.
    Outcome write(const SaveChanges& changes, std::optional<SaveValues> fallback, SaveVersion known) {
        Outcome outcome;
        try {
            const os::File lock = lockSave();
            SaveValues values;
            bool isNewer = false;
            const Reading reading = readSaveAt(place_, values, isNewer);
            const bool othersWrote = SaveVersion(os::stampOf(place_)) != known;
            if (reading.denied || isNewer) throw Error(reading.problem);
            if (!reading.complete) {
                if (!fallback) throw Error("it was damaged or removed a moment ago"); // the next write mends it
                if (reading.found) outcome.setAside.push_back(setAside(place_));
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
        if (place_.empty()) throw Error(os::noUserDataFolder);
        const fs::path folder = fs::path(place_).parent_path();
        std::error_code failure;
        if (fs::create_directories(folder, failure)) fs::permissions(folder, fs::perms::owner_all, failure);
        os::File lock(fileBehind(place_) + ".lock", os::File::Mode::Write); // NFS locks only files open for writing
        if (!lock.isOpen()) throw Error((failure ? failure : lock.openError()).message());
        lock.lock();
        return lock;
    }

    void replaceSave(std::string_view bytes, bool othersWrote) {
        const std::string target = fileBehind(place_);
        const std::string draft = target + ".new";
        // The bytes reach the disk before the name does, or a power cut could leave the name on an empty file.
        const os::File file(draft, os::File::Mode::Overwrite);
        std::error_code failure = file.writeAt(0, bytes);
        if (!failure) failure = file.sync();
        if (!failure && !othersWrote) {
            const std::scoped_lock lock(mutex_);
            written_.emplace(draft);
        }
        if (!failure) fs::rename(draft, target, failure);
        if (failure) {
            std::error_code ignored;
            fs::remove(draft, ignored);
            throw Error(failure.message());
        }
        os::syncFolder(fs::path(target).parent_path());
    }

    std::string place_;
    std::optional<HeldFile> known_; // the file as it was last read
    bool isSound_ = false;
    bool readDuringWrite_ = false;

    std::mutex mutex_;
    std::optional<HeldFile> written_; // a file with only this window's changes, which need not be read back
    std::future<Outcome> job_;        // last, so that it ends first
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
