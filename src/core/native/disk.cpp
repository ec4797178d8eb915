#include "native/disk.hpp"

#include "file.hpp"
#include "strings.hpp"

#include <algorithm>
#include <cerrno>

namespace limner {

std::string readWhole(const std::string& path) {
    const os::File file(path, os::File::Mode::Read);
    if (!file.isOpen()) throw Error(file.openError().message());
    if (!file.isRegular()) throw Error("it is not a file");
    const std::uint64_t size = file.stamp().size; // of the open file, since another may replace it at any moment
    if (size > 256 << 20) throw Error("it is larger than the limit of 256 MB");
    std::string bytes(size, '\0');
    for (std::size_t offset = 0; offset < size;) {
        std::error_code error;
        const std::size_t count = file.readAt(offset, std::span(bytes).subspan(offset), error);
        if (count == 0) throw Error(error ? error.message() : "it cannot be read to its end");
        offset += count;
    }
    return bytes;
}

std::string withForwardSlashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

} // namespace limner
