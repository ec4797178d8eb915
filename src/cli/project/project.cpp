#include "project.hpp"

#include "disk.hpp"
#include "encoding.hpp"
#include "file.hpp"
#include "page.hpp"
#include "project_id.hpp"
#include "script/room_files.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <random>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// Whether the file contains `word` before any `comment` on its line. Case and spaces are ignored.
bool fileContains(const fs::path& file, std::string_view word, std::string_view comment = {}) {
    std::string text = lowered(fileBytes(file, 16 << 20));
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\0'; }); // UTF-16 has zeros
    for (std::string_view rest = text; !rest.empty();)
        if (std::string_view line = takeUntil(rest, "\n"); takeUntil(line, comment).find(word) != std::string::npos)
            return true;
    return false;
}

} // namespace

Project::Project(const fs::path& path) {
    std::error_code failure;
    folder = canonical(path, failure);
    if (failure) throw Error("cannot open the project " + inQuotes(path.native()) + ": " + failure.message());
    const std::string notAProject = inQuotes(folder.native()) + " is not a project: ";
    if (!is_directory(folder)) throw Error(notAProject + "it is a file. Name the folder that it is in");

    if (is_regular_file(folder / "CMakeLists.txt")) {
        if (!fileContains(folder / "CMakeLists.txt", "limner_project(", "#"))
            throw Error(notAProject + "its CMakeLists.txt does not call limner_project(). `limner new DIR` makes one");
        for (const auto& [file, stamp] : listProject(weakly_canonical(folder / "server")))
            hasServer |= hasExtension(file, {".cpp", ".cc", ".cxx"});
    } else if (is_regular_file(folder / "index.html")) {
        language = Language::Js;
        hasServer = !net::findRoomFiles(folder / "server").empty();
    } else {
        throw Error(notAProject + "it has no CMakeLists.txt or index.html. `limner new DIR` makes one");
    }
}

Selection Project::playerFiles() const {
    return select(language == Language::Js ? Entry::Page : Entry::CppGame);
}

Selection Project::serverFiles() const {
    return select(language == Language::Js ? Entry::Rooms : Entry::CppServer);
}

Selection Project::select(Entry entry) const {
    Selection selection = selector_.select(folder, entry);
    for (const std::string& warning : selection.warnings) report(warning);
    if (!selection.errors.empty()) throw Error(selection.errors.front());
    for (const char* script : engineScripts) selection.given.erase(script);
    for (const auto& [file, stamp] : selection.given)
        if (stamp.size > 256 << 20)
            throw Error(inQuotes(file.native()) + " is larger than the 256 MB that a game can read");
    return selection;
}

void Project::ensureId() const try {
    // Lock the folder, so that two commands started together do not create different ids.
    const os::File lock(folder, os::File::Mode::FolderLock);
    lock.lock();
    std::error_code ignored;
    if (!exists(symlink_status(folder / projectIdFile, ignored))) replaceFile(folder / projectIdFile, newProjectId());
    if (readProjectId(folder).empty())
        throw Error(inQuotes(projectIdFile) + " is not one line of lower-case letters and digits. Put the old one " +
                    "back, or delete it to get a new one");
} catch (const Error& error) {
    report(error.what() + std::string(". The game goes on with no lasting id for its saves"));
}

void reportLeftOut(const Selection& selection) {
    if (!selection.leftOut.empty()) report(selection.leftOutText());
}

std::string newProjectId() {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789";
    std::random_device random;
    std::string id(20, ' ');
    std::ranges::generate(id, [&] { return letters[random() % letters.size()]; });
    return id + '\n';
}

} // namespace limner
