#include "file.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <tuple>

namespace limner::os {
namespace {

std::error_code errorIf(bool failed) {
    return {failed ? errno : 0, std::generic_category()};
}

FileStamp stampFrom(const struct stat& status) {
    const auto nanoseconds = [](timespec time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; };
    return {nanoseconds(status.st_mtim), nanoseconds(status.st_ctim), status.st_dev, status.st_ino,
            static_cast<std::uint64_t>(status.st_size)};
}

int openFlags(File::Mode mode) {
    switch (mode) {
    case File::Mode::Read: return O_RDONLY | O_NONBLOCK;
    case File::Mode::ReadNoLink: return O_RDONLY | O_NONBLOCK | O_NOFOLLOW;
    case File::Mode::Write: return O_WRONLY | O_CREAT;
    case File::Mode::Overwrite: return O_WRONLY | O_CREAT | O_TRUNC;
    case File::Mode::Create: return O_WRONLY | O_CREAT | O_EXCL;
    case File::Mode::FolderLock: break;
    }
    return O_RDONLY | O_DIRECTORY;
}

} // namespace

FileStamp stampOf(const std::filesystem::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 ? stampFrom(status) : FileStamp();
}

File::File(const std::filesystem::path& path, Mode mode)
    : handle_(open(path.c_str(), openFlags(mode) | O_CLOEXEC, 0666)), openError_(errorIf(handle_ < 0)) {}

File::~File() {
    if (isOpen()) close(handle_);
}

bool File::isRegular() const {
    struct stat status{};
    return fstat(handle_, &status) == 0 && S_ISREG(status.st_mode);
}

FileStamp File::stamp() const {
    struct stat status{};
    return fstat(handle_, &status) == 0 ? stampFrom(status) : FileStamp();
}

std::size_t File::readAt(std::uint64_t offset, std::span<char> buffer, std::error_code& error) const {
    const ssize_t count = pread(handle_, buffer.data(), buffer.size(), static_cast<off_t>(offset));
    error = openError_ ? openError_ : errorIf(count < 0);
    return error ? 0 : count;
}

std::error_code File::writeAt(std::uint64_t offset, std::string_view bytes) const {
    if (openError_) return openError_;
    while (!bytes.empty()) {
        const ssize_t written = pwrite(handle_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written < 0) return errorIf(true);
        bytes.remove_prefix(written);
        offset += written;
    }
    return {};
}

std::error_code File::truncate(std::uint64_t size) const {
    return errorIf(ftruncate(handle_, static_cast<off_t>(size)) != 0);
}

std::error_code File::sync() const {
    return errorIf(fsync(handle_) != 0);
}

std::FILE* File::releaseAsStream() {
    std::FILE* stream = fdopen(handle_, "rb");
    if (stream) handle_ = -1;
    return stream;
}

void File::lock() const {
    flock(handle_, LOCK_EX);
}

bool File::tryLock() const {
    return flock(handle_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void syncFolder(const std::filesystem::path& folder) {
    std::ignore = File(folder, File::Mode::FolderLock).sync();
}

bool removeEmptyFolder(const std::filesystem::path& folder) {
    return rmdir(folder.c_str()) == 0;
}

bool isExecutable(const std::filesystem::path& file) {
    std::error_code ignored;
    return is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0;
}

std::filesystem::path createUniqueFolder(const std::filesystem::path& prefix, std::error_code& error) {
    std::string name = prefix.native() + "XXXXXX";
    error = errorIf(mkdtemp(name.data()) == nullptr);
    return name;
}

bool ensurePrivateFolder(const std::filesystem::path& folder) {
    mkdir(folder.c_str(), S_IRWXU);
    struct stat status{};
    return lstat(folder.c_str(), &status) == 0 && status.st_uid == getuid() &&
           (status.st_mode & ~S_ISGID) == (S_IFDIR | S_IRWXU);
}

bool matchesGlob(const std::string& pattern, const std::filesystem::path& path) {
    return fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME) == 0;
}

} // namespace limner::os
