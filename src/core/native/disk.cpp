#include "native/disk.hpp"

#include "words.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

namespace limner {

std::string readWhole(const std::string& path) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (failure) throw Error(failure.message());
    if (size > 256 << 20) throw Error("it is larger than the limit of 256 MB");
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Error(lastSystemError());
    std::string bytes(size, '\0');
    if (!file.read(bytes.data(), std::ssize(bytes))) throw Error("it cannot be read to its end");
    return bytes;
}

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

OpenFile::OpenFile(const std::string& path, int flags) : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}

OpenFile::~OpenFile() {
    if (isOpen()) close(descriptor_);
}

bool OpenFile::writeAt(std::size_t offset, std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written < 0) return false;
        bytes.remove_prefix(written);
        offset += written;
    }
    return true;
}

bool OpenFile::sync() const {
    return fsync(descriptor_) == 0;
}

} // namespace limner
