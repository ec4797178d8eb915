#include "native/disk.hpp"

#include "words.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <span>
#include <system_error>

namespace limner {

// The size is that of the open file, since the path may be given to another at any moment.
std::string readWhole(const std::string& path) {
    const OpenFile file(path, O_RDONLY | O_NONBLOCK); // or a pipe would wait for a writer
    struct stat status{};
    if (!file.isOpen() || fstat(file.descriptor(), &status) != 0) throw Error(lastSystemError());
    if (!S_ISREG(status.st_mode)) throw Error("it is not a file");
    if (status.st_size > 256 << 20) throw Error("it is larger than the limit of 256 MB");
    std::string bytes(status.st_size, '\0');
    for (std::span<char> rest = bytes; !rest.empty();) {
        const ssize_t count = read(file.descriptor(), rest.data(), rest.size());
        if (count <= 0) throw Error(count < 0 ? lastSystemError() : "it cannot be read to its end");
        rest = rest.subspan(count);
    }
    return bytes;
}

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

OpenFile::OpenFile(const std::string& path, int flags) : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}

bool OpenFile::writeAt(std::size_t offset, std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = pwrite(descriptor(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written < 0) return false;
        bytes.remove_prefix(written);
        offset += written;
    }
    return true;
}

bool OpenFile::truncate(std::size_t size) const {
    return ftruncate(descriptor(), static_cast<off_t>(size)) == 0;
}

bool OpenFile::sync() const {
    return fsync(descriptor()) == 0;
}

} // namespace limner
