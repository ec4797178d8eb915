#include "listing.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <vector>

namespace limner {

namespace fs = std::filesystem;

namespace {

bool isBackupOrHidden(const fs::path& name) {
    const std::string& text = name.native();
    return text.starts_with('.') || text.ends_with('~') || (text.starts_with('#') && text.ends_with('#')) ||
           text == "Thumbs.db" || text == "desktop.ini" ||
           hasExtension(name, {".bak", ".orig", ".swp", ".tmp", ".tiled-session"});
}

struct FolderWalk {
    fs::path folder;
    bool entersExports;
    int maxThousands; // of entries
    Listing listing{};
    std::vector<fs::path> ancestors{}; // the real folders being walked, to detect a cycle of links
    int entries = 0;

    bool isGenerated(const fs::path& relative) const {
        if (entersExports && isExportedSite(folder / relative)) return false;
        std::error_code ignored;
        return relative == "build" || relative.filename() == "node_modules" ||
               exists(folder / relative / "CMakeCache.txt", ignored) || exists(folder / relative / exportMark, ignored);
    }

    // NOLINTNEXTLINE(misc-no-recursion): as deep as the folders
    void enter(const fs::path& relative, const fs::path& real) {
        if (std::find(ancestors.begin(), ancestors.end(), real) != ancestors.end()) return;
        ancestors.push_back(real);
        // Files may disappear during the walk, so entries that fail are skipped.
        std::error_code failure;
        for (fs::directory_iterator each(real, failure), end; each != end; each.increment(failure)) {
            const fs::path name = each->path().filename();
            if (isBackupOrHidden(name)) continue;
            if (++entries > 1000 * maxThousands)
                throw Error(inQuotes(folder.native()) + " has more than the " + std::to_string(maxThousands) +
                            ",000 files that " + (entersExports ? "a served folder" : "a project") + " may have");
            if (each->is_regular_file(failure)) {
                listing[relative / name] = os::stampOf(each->path());
            } else if (each->is_directory(failure) && !isGenerated(relative / name)) {
                const fs::path target = each->is_symlink(failure) ? canonical(each->path(), failure) : each->path();
                if (isWithin(target, folder))
                    enter(relative / name, target);
                else
                    listing[relative / name] = {};
            }
        }
        ancestors.pop_back();
    }

    Listing list() && {
        enter({}, folder);
        return std::move(listing);
    }
};

} // namespace

Listing listProject(const fs::path& folder) {
    return FolderWalk{.folder = folder, .entersExports = false, .maxThousands = 20}.list();
}

Listing listSite(const fs::path& folder) {
    return FolderWalk{.folder = folder, .entersExports = true, .maxThousands = 100}.list();
}

bool isExportedSite(const fs::path& folder) {
    std::error_code ignored;
    return exists(folder / exportMark, ignored) && exists(folder / "index.html", ignored);
}

bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool hasExtension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
    const std::string actual = file.extension();
    return std::any_of(extensions.begin(), extensions.end(), [&](auto each) { return equalsIgnoreCase(each, actual); });
}

bool isBuildInput(const fs::path& file) {
    if (hasExtension(file, {".inc", ".def"})) return *file.begin() != "assets"; // data files use these extensions too
    return file.filename() == "CMakeLists.txt" || hasExtension(file, {".cpp", ".cc", ".cxx", ".c", ".hpp", ".hh",
                                                                      ".hxx", ".h", ".inl", ".ipp", ".tpp", ".cmake"});
}

Error diskError(const std::string& verb, const fs::path& file, int cause) {
    return Error{"cannot " + verb + ' ' + inQuotes(file.native()) + ": " + std::generic_category().message(cause)};
}

std::string fileBytes(const fs::path& file, std::size_t maxBytes) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw diskError("read", file, errno);
    std::string bytes(std::min<std::uint64_t>(os::stampOf(file).size, maxBytes), '\0');
    bytes.resize(stream.read(bytes.data(), std::ssize(bytes)).gcount());
    if (stream.bad()) throw diskError("read", file, errno);
    return bytes;
}

} // namespace limner
