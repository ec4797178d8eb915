#include "game_files.hpp"

#include "environment.hpp"
#include "live_files.hpp"
#include "native/disk.hpp"
#include "strings.hpp"

#include <filesystem>
#include <fstream>

namespace limner {

namespace fs = std::filesystem;

std::string locateFile(const std::string& path) {
    std::error_code ignored;
    const fs::path own = filesAreLive() ? fs::path(watchFile(path)) : os::programPath().remove_filename() / path;
    for (const fs::path& candidate : {own, fs::path(path)}) {
        if (!fs::is_regular_file(candidate, ignored)) continue;
        if (!std::ifstream(candidate)) throw Error(lastSystemError());
        return candidate.string();
    }
    if (fs::path(path).is_absolute()) throw Error("there is no such file");
    throw Error("there is no such file in " + inQuotes(own.string().substr(0, own.string().size() - path.size())) +
                " or in " + inQuotes(fs::current_path(ignored).string()));
}

std::string fullPath(const std::string& path) {
    return fs::absolute(locateFile(path)).string();
}

std::string readFile(const std::string& path) {
    return readWhole(locateFile(path));
}

} // namespace limner
