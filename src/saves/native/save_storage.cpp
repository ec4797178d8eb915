#include "save_storage.hpp"

#include "escapes.hpp"
#include "hash.hpp"
#include "native/disk.hpp"
#include "words.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <future>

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

} // namespace

struct Shelf::Worker {
    std::future<void> job;
};

Shelf::Shelf(std::string_view id) : worker_(std::make_unique<Worker>()) {
    const std::string name = folderNameOf(id.empty() ? program_invocation_short_name : id);
    if (const fs::path data = dataFolder(); !data.empty()) place_ = data / "limner" / name / "save";
}

Shelf::~Shelf() = default;

Shelf::Problem Shelf::read(std::optional<std::string>& bytes) const try {
    if (place_.empty()) return homeless;
    if (std::error_code failure; fs::symlink_status(place_, failure).type() != fs::file_type::not_found)
        bytes = readWhole(place_);
    return {};
} catch (const Error& error) {
    return error.what();
}

void Shelf::start(std::function<void(const Problem&)> job) {
    worker_->job = std::async(std::launch::async, [this, job = std::move(job)] {
        if (place_.empty()) return job(homeless);
        const fs::path folder = fs::path(place_).parent_path();
        std::error_code failure;
        if (fs::create_directories(folder, failure)) fs::permissions(folder, fs::perms::owner_all, failure);
        // NFS locks only what is open for writing.
        const OpenFile turn(fileBehind(place_) + ".lock", O_WRONLY | O_CREAT);
        if (!turn.isOpen()) return job(failure ? failure.message() : lastSystemError());
        flock(turn.descriptor(), LOCK_EX); // a file system with no locks still serves one copy of the game
        job({});
    });
}

bool Shelf::done(bool wait) {
    std::future<void>& job = worker_->job;
    if (!job.valid()) return true;
    if (!wait && job.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    job.get();
    return true;
}

Shelf::Problem Shelf::write(std::string_view bytes) const {
    const std::string target = fileBehind(place_);
    const std::string draft = target + ".new";
    // The bytes reach the disk before the name does, or a power cut could leave the name on an empty file.
    if (const OpenFile file(draft, O_WRONLY | O_CREAT | O_TRUNC);
        !file.isOpen() || !file.writeAt(0, bytes) || !file.sync() || std::rename(draft.c_str(), target.c_str()) != 0) {
        Problem problem = lastSystemError();
        std::remove(draft.c_str());
        return problem;
    }
    OpenFile(fs::path(target).parent_path(), O_RDONLY | O_DIRECTORY).sync();
    return {};
}

Shelf::Problem Shelf::setAside(std::string& where) const {
    std::error_code failure;
    for (int number = 1; number == 1 || fs::exists(fs::symlink_status(where, failure)); ++number)
        where = place_ + ".damaged-" + std::to_string(number);
    // A link stays, and must never lead nowhere.
    if (fs::is_symlink(place_, failure)) return fs::copy_file(place_, where, failure) ? Problem() : failure.message();
    return std::rename(place_.c_str(), where.c_str()) == 0 ? Problem() : lastSystemError();
}

} // namespace limner
