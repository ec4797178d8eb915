#include "game_files.hpp"

#include "environment.hpp"
#include "live_files.hpp"
#include "native/disk.hpp"
#include "strings.hpp"

#include <charconv>
#include <filesystem>
#include <fstream>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// A name without what other systems overlook: the case of its letters, and a URL's escapes.
std::string looseName(std::string_view name) {
    std::string loose;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char* digits = &name[i] + 1;
        std::uint8_t byte = 0;
        const bool isEscape =
            name[i] == '%' && i + 2 < name.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        loose += lowerCase(isEscape ? static_cast<char>(byte) : name[i]);
        if (isEscape) i += 2;
    }
    return loose;
}

/// The path, from `folder`, of a file whose name differs from `wanted` only loosely. Empty if there is none.
fs::path nearMiss(const fs::path& folder, const fs::path& wanted) {
    std::error_code error;
    fs::path found;
    for (fs::path part : wanted) {
        if (!fs::exists(folder / found / part, error)) {
            const std::string loose = looseName(part.string());
            for (fs::directory_iterator each(folder / found, error); each != end(each); each.increment(error))
                if (looseName(each->path().filename().string()) == loose) part = each->path().filename();
        }
        found /= part;
    }
    return fs::is_regular_file(folder / found, error) ? found : fs::path();
}

} // namespace

std::string locateFile(const std::string& path) {
    std::error_code ignored;
    const std::string name = withForwardSlashes(path);
    const fs::path own = filesAreLive() ? fs::path(watchFile(name)) : os::programPath().remove_filename() / name;
    for (const fs::path& candidate : {own, fs::path(name)}) {
        if (!fs::is_regular_file(candidate, ignored)) continue;
        if (!std::ifstream(candidate)) throw Error(lastSystemError());
        return candidate.string();
    }

    const std::string ownFolder = own.string().substr(0, own.string().size() - name.size());
    const std::string workingFolder = fs::current_path(ignored).string();
    for (const std::string& folder : {ownFolder, workingFolder}) {
        if (const fs::path near = nearMiss(folder, name); !near.empty())
            throw Error("there is no such file, but there is " + inQuotes(near.string()) + ". Write its name exactly");
    }
    if (fs::path(name).is_absolute()) throw Error("there is no such file");
    throw Error("there is no such file in " + inQuotes(ownFolder) + " or in " + inQuotes(workingFolder));
}

std::string fullPath(const std::string& path) {
    return fs::absolute(locateFile(path)).string();
}

std::string readFile(const std::string& path) {
    return readWhole(locateFile(path));
}

} // namespace limner
