#include "project.hpp"

#include "disk.hpp"
#include "encoding.hpp"
#include "words.hpp"

namespace limner {

namespace fs = std::filesystem;

namespace {

/// Before any `comment` on its line, and without regard to case or spaces.
bool fileMentions(const fs::path& file, std::string_view word, std::string_view comment = {}) {
    std::string text = lowered(searchableText(file));
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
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
    const std::string notOne = inQuotes(folder.native()) + " is not a project: ";
    if (!is_directory(folder)) throw Error(notOne + "it is a file. Name the folder that it is in");

    if (is_regular_file(folder / "CMakeLists.txt")) {
        if (!fileMentions(folder / "CMakeLists.txt", "limner_project(", "#"))
            throw Error(notOne + "its CMakeLists.txt does not call limner_project(). `limner new DIR` makes one");
        for (const auto& [file, stamp] : listProject(weakly_canonical(folder / "server")))
            multiplayer |= hasExtension(file, {".cpp", ".cc", ".cxx"});
    } else if (is_regular_file(folder / "index.html")) {
        language = Language::Js;
        multiplayer = fileMentions(folder / "index.html", "limner-net.js");
    } else {
        throw Error(notOne + "it has no CMakeLists.txt or index.html. `limner new DIR` makes one");
    }
}

bool isBuildInput(const fs::path& file) {
    if (hasExtension(file, {".inc", ".def"})) return *file.begin() != "assets"; // data has such names too
    return file.filename() == "CMakeLists.txt" || hasExtension(file, {".cpp", ".cc", ".cxx", ".c", ".hpp", ".hh",
                                                                      ".hxx", ".h", ".inl", ".ipp", ".tpp", ".cmake"});
}

} // namespace limner
