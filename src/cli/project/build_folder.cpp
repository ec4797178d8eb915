#include "build_folder.hpp"

#include "environment.hpp"
#include "strings.hpp"

#include <algorithm>
#include <cstring>
#include <thread>
#include <utility>
#include <vector>

namespace limner {

namespace fs = std::filesystem;

namespace {

std::string inputLine(const fs::path& file, const os::FileStamp& stamp) {
    return '\n' + file.native() + ' ' + std::to_string(stamp.modified) + ' ' + std::to_string(stamp.statusChanged) +
           '\n';
}

/// What CMake's result depends on: the list of sources, and the versions of CMake's own files.
std::string configurationOf(const Listing& inputs) {
    std::string text;
    for (const auto& [file, stamp] : inputs) {
        if (hasExtension(file, {".txt", ".cmake"})) text += inputLine(file, stamp);
        if (hasExtension(file, {".cpp", ".cc", ".cxx", ".c"})) text += inputLine(file, {});
    }
    return text;
}

} // namespace

fs::path buildSafePathTo(const fs::path& folder) {
    const auto isPlain = [](unsigned char c) { return c >= 0x80 || std::isalnum(c) != 0 || std::strchr(" -./_", c); };
    const std::string& text = folder.native();
    if (std::all_of(text.begin(), text.end(), isPlain) && !text.ends_with(' ')) return folder;

    // The link is not under the user's home, whose own name may be the problem.
    const fs::path links = os::userTemporaryFolder();
    if (!os::ensurePrivateFolder(links))
        throw Error("cannot build in " + inQuotes(text) + ": its name needs a link in " + inQuotes(links.native()) +
                    ", which is not a folder of this user's alone");
    fs::path link = links / std::to_string(std::hash<std::string>()(text));
    std::error_code ignored; // the link may already exist
    for (const fs::path& old : fs::directory_iterator(links))
        if (!exists(old, ignored)) remove(old, ignored);
    create_directory_symlink(folder, link, ignored);
    return link;
}

BuildFolder::BuildFolder(fs::path path, const std::string& cacheKey, const std::function<void()>& whileWaiting)
    : path_(std::move(path)) {
    std::error_code failure;
    create_directories(path_, failure);
    if (!failure) lock_ = os::File(path_, os::File::Mode::FolderLock);
    if (!lock_.isOpen())
        throw Error("cannot build in " + inQuotes(path_.native()) + ": " +
                    (failure ? failure : lock_.openError()).message());
    for (bool reported = false; !lock_.tryLock(); whileWaiting()) {
        if (!std::exchange(reported, true)) printError("waiting for another build of this project");
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }

    if (readState("limner-setting") == cacheKey) return;
    for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(path_), {})) remove_all(entry);
    replaceFile(path_ / "limner-setting", cacheKey);
}

std::string BuildFolder::readState(const char* name) const {
    return exists(path_ / name) ? fileBytes(path_ / name) : "";
}

bool BuildFolder::isConfiguredFor(const Listing& inputs) {
    if (readState("limner-configured") == configurationOf(inputs) && exists(path_ / "build.ninja")) return true;
    remove(path_ / "limner-configured");
    return false;
}

void BuildFolder::markConfigured(const Listing& inputs) {
    replaceFile(path_ / "limner-configured", configurationOf(inputs));
}

void BuildFolder::dropStaleObjects(const Listing& inputs) {
    const std::string before = readState("limner-inputs");
    std::string now;
    std::int64_t oldestChange = std::numeric_limits<std::int64_t>::max();
    for (const auto& [file, stamp] : inputs) {
        const std::string line = inputLine(file, stamp);
        if (before.find(line) == std::string::npos) oldestChange = std::min(oldestChange, stamp.modified);
        now += line;
    }
    if (now == before) return;
    std::vector<fs::path> stale;
    for (const fs::path& file : fs::recursive_directory_iterator(path_))
        if (file.extension() == ".o" && os::stampOf(file).modified >= oldestChange) stale.push_back(file);
    for (const fs::path& file : stale) remove(file);
    replaceFile(path_ / "limner-inputs", now);
}

} // namespace limner
