#include "game_files.hpp"

#include "words.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace limner {

namespace fs = std::filesystem;

std::string locateFile(const std::string& path) {
    std::error_code ignored;
    const fs::path programFolder = fs::read_symlink("/proc/self/exe", ignored).remove_filename();
    for (const fs::path& candidate : {programFolder / path, fs::path(path)}) {
        if (!fs::is_regular_file(candidate, ignored)) continue;
        if (!std::ifstream(candidate)) throw Error(std::strerror(errno));
        return candidate.string();
    }
    if (fs::path(path).is_absolute()) throw Error("there is no such file");
    throw Error("there is no such file in " + inQuotes(programFolder.string()) + " or in " +
                inQuotes(fs::current_path(ignored).string()));
}

std::string fullPath(const std::string& path) {
    return fs::absolute(locateFile(path)).string();
}

std::string readFile(const std::string& path) {
    const std::string found = locateFile(path);
    std::error_code failure;
    const std::uintmax_t size = fs::file_size(found, failure);
    if (failure) throw Error(failure.message());
    if (size > 256 << 20) throw Error("it is larger than the limit of 256 MB");
    std::string bytes(size, '\0');
    if (!std::ifstream(found, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw Error("it cannot be read to its end");
    return bytes;
}

} // namespace limner
