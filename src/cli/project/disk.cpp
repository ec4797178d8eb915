#include "disk.hpp"

#include "words.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <vector>

namespace limner {

namespace fs = std::filesystem;

namespace {

Error diskError(const std::string& verb, const fs::path& file, int cause) {
    return Error{"cannot " + verb + ' ' + inQuotes(file.native()) + ": " + std::generic_category().message(cause)};
}

bool isEditorsOrHidden(const fs::path& name) {
    const std::string& text = name.native();
    return text.starts_with('.') || text.ends_with('~') || (text.starts_with('#') && text.ends_with('#')) ||
           text == "Thumbs.db" || text == "desktop.ini" ||
           hasExtension(name, {".bak", ".orig", ".swp", ".tmp", ".tiled-session"});
}

bool isMadeByTools(const fs::path& folder, const fs::path& relative) {
    std::error_code ignored;
    return relative == "build" || relative.filename() == "node_modules" ||
           exists(folder / relative / "CMakeCache.txt", ignored) || exists(folder / relative / exportMark, ignored);
}

struct ProjectWalk {
    static constexpr int mostEntries = 20'000;

    fs::path folder;
    Listing listing{};
    std::vector<fs::path> within{}; // the real folders that it is in, which a link must not lead back to
    int entries = 0;

    // NOLINTNEXTLINE(misc-no-recursion): as deep as the folders
    void enter(const fs::path& relative, const fs::path& real) {
        if (std::find(within.begin(), within.end(), real) != within.end()) return;
        within.push_back(real);
        // Files come and go meanwhile, so what cannot be looked at is passed over.
        std::error_code failure;
        for (fs::directory_iterator each(real, failure), end; each != end; each.increment(failure)) {
            const fs::path name = each->path().filename();
            if (isEditorsOrHidden(name)) continue;
            if (++entries > mostEntries)
                throw Error(inQuotes(folder.native()) + " has more than the 20,000 files that a project may have");
            if (each->is_regular_file(failure)) {
                listing[relative / name] = stampOf(each->path());
            } else if (each->is_directory(failure) && !isMadeByTools(folder, relative / name)) {
                const fs::path target = each->is_symlink(failure) ? canonical(each->path(), failure) : each->path();
                if (isWithin(target, folder))
                    enter(relative / name, target);
                else
                    listing[relative / name] = {};
            }
        }
        within.pop_back();
    }
};

/// Has `write` make a hidden file beside `file`, and then gives it that name.
template <class Write>
void replaceBy(const fs::path& file, const Write& write) {
    const fs::path draft = file.parent_path() / (".limner-" + std::to_string(getpid()));
    std::error_code failure;
    create_directories(file.parent_path(), failure);
    if (!failure) failure = write(draft);
    if (!failure) rename(draft, file, failure);
    if (!failure) return;
    unlink(draft.c_str());
    throw diskError("write", file, failure.value());
}

} // namespace

Stamp stampOf(const fs::path& file) {
    struct stat about{};
    if (stat(file.c_str(), &about) != 0) return {};
    const auto nanoseconds = [](timespec time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; };
    return {nanoseconds(about.st_mtim), nanoseconds(about.st_ctim), about.st_ino,
            static_cast<std::uint64_t>(about.st_size)};
}

Listing listProject(const fs::path& folder) {
    ProjectWalk walk{folder};
    walk.enter({}, folder);
    return std::move(walk.listing);
}

fs::path plainPath(const fs::path& path) {
    const fs::path plain = fs::weakly_canonical(fs::absolute(path));
    return plain.has_filename() ? plain : plain.parent_path();
}

bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool hasExtension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
    const std::string its = file.extension();
    return std::any_of(extensions.begin(), extensions.end(), [&](auto each) { return sameWord(each, its); });
}

std::string fileBytes(const fs::path& file, std::size_t most) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw diskError("read", file, errno);
    std::string bytes(std::min<std::uint64_t>(stampOf(file).size, most), '\0');
    bytes.resize(stream.read(bytes.data(), std::ssize(bytes)).gcount());
    if (stream.bad()) throw diskError("read", file, errno);
    return bytes;
}

void replaceFile(const fs::path& file, std::string_view bytes) {
    replaceBy(file, [&](const fs::path& draft) {
        std::ofstream stream(draft, std::ios::binary);
        stream << bytes;
        stream.close();
        return std::error_code(stream ? 0 : errno, std::generic_category());
    });
}

void replaceWithCopy(const fs::path& file, const fs::path& original) {
    if (access(original.c_str(), R_OK) != 0) throw diskError("read", original, errno);
    replaceBy(file, [&](const fs::path& draft) {
        std::error_code failure;
        copy_file(original, draft, fs::copy_options::overwrite_existing, failure);
        return failure;
    });
}

TemporaryFolder::TemporaryFolder() {
    std::string name = absolute(fs::temp_directory_path()) / "limner-XXXXXX";
    if (!mkdtemp(name.data())) throw diskError("make", name, errno);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
}

} // namespace limner
