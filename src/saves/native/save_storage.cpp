#include "save_storage.hpp"

#include "escapes.hpp"
#include "hash.hpp"
#include "native/disk.hpp"
#include "words.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <mutex>
#include <utility>

namespace limner {
namespace {

namespace fs = std::filesystem;

constexpr const char* homeless = "neither XDG_DATA_HOME nor HOME names a folder";

/// As the XDG Base Directory Specification has it. Empty for a user with no home.
fs::path dataFolder() {
    if (const char* given = std::getenv("XDG_DATA_HOME"); given && given[0] == '/') return given;
    const char* home = std::getenv("HOME");
    return home && home[0] == '/' ? fs::path(home) / ".local/share" : fs::path();
}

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

/// Tells one state of a file from another. Each write makes a new file, and so a new inode.
struct FileStamp {
    std::uint64_t inode = 0; ///< 0 if there is no file.
    std::int64_t size = 0;
    std::int64_t seconds = 0;
    std::int64_t nanoseconds = 0;

    static FileStamp of(const struct stat& status) {
        return {status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    }
    static FileStamp at(const std::string& path) {
        struct stat status{};
        return stat(path.c_str(), &status) == 0 ? of(status) : FileStamp();
    }
    bool operator==(const FileStamp&) const = default;
};

/// A file is held open so that no later one gets its inode: the clock that dates files ticks too slowly to tell two.
struct HeldFile {
    explicit HeldFile(const std::string& path) : file(path, O_RDONLY | O_NONBLOCK) {
        if (struct stat status{}; fstat(file.descriptor(), &status) == 0) stamp = FileStamp::of(status);
    }

    OpenFile file;
    FileStamp stamp;
};

/// Gives no changes: what the file holds is put in `values`.
SaveStorage::Reading readSaveAt(const std::string& path, SaveValues& values, bool& isNewer) try {
    if (path.empty()) throw Error(homeless);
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
        if (const fs::path data = dataFolder(); !data.empty()) place_ = data / "limner" / folderNameOf(id) / "save";
    }

    const std::string& place() const override { return place_; }

    Reading read() override {
        const FileStamp now = FileStamp::at(place_);
        if (known_ && now == known_->stamp) return {};
        if (const std::scoped_lock lock(mutex_); written_ && now == written_->stamp) {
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
                          isSound_ ? std::nullopt : std::optional(all), known_ ? known_->stamp : FileStamp());
    }

    std::optional<Outcome> finishWrite(bool wait) override {
        if (!wait && job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
        if (std::exchange(readDuringWrite_, false)) known_.reset(); // the keys being written were left out of that
        return job_.get();
    }

private:
    /// On the job's thread, in turn with other windows. `known` is the file that this window's values agree with.
    Outcome write(const SaveChanges& changes, std::optional<SaveValues> fallback, FileStamp known) {
        Outcome outcome;
        try {
            const OpenFile lock = lockSave();
            SaveValues values;
            bool isNewer = false;
            const Reading reading = readSaveAt(place_, values, isNewer);
            const bool othersWrote = FileStamp::at(place_) != known;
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

    OpenFile lockSave() const {
        if (place_.empty()) throw Error(homeless);
        const fs::path folder = fs::path(place_).parent_path();
        std::error_code failure;
        if (fs::create_directories(folder, failure)) fs::permissions(folder, fs::perms::owner_all, failure);
        OpenFile lock(fileBehind(place_) + ".lock", O_WRONLY | O_CREAT); // NFS locks only what is open for writing
        if (!lock.isOpen()) throw Error(failure ? failure.message() : lastSystemError());
        flock(lock.descriptor(), LOCK_EX); // a file system with no locks still serves one copy of the game
        return lock;
    }

    void replaceSave(std::string_view bytes, bool othersWrote) {
        const std::string target = fileBehind(place_);
        const std::string draft = target + ".new";
        // The bytes reach the disk before the name does, or a power cut could leave the name on an empty file.
        const OpenFile file(draft, O_WRONLY | O_CREAT | O_TRUNC);
        const bool isDrafted = file.isOpen() && file.writeAt(0, bytes) && file.sync();
        if (isDrafted && !othersWrote) {
            const std::scoped_lock lock(mutex_);
            written_.emplace(draft);
        }
        if (!isDrafted || std::rename(draft.c_str(), target.c_str()) != 0) {
            const std::string cause = lastSystemError();
            std::remove(draft.c_str());
            throw Error(cause);
        }
        OpenFile(fs::path(target).parent_path(), O_RDONLY | O_DIRECTORY).sync();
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
    std::error_code failure;
    const fs::path program = fs::read_symlink("/proc/self/exe", failure);
    return failure ? fs::absolute(program_invocation_name, failure) : program;
}

std::string SaveStorage::formerGameName() {
    return program_invocation_short_name;
}

} // namespace limner
