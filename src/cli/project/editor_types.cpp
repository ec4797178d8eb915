#include "editor_types.hpp"

#include "disk.hpp"
#include "toolchain.hpp"

#include <limner/report.hpp>

namespace limner {

namespace fs = std::filesystem;

namespace {

constexpr const char* typesFolder = ".limner-types";

} // namespace

std::map<fs::path, std::string> editorTypes() {
    const fs::path installed = installedPrefix() / "share/limner/types";
    if (!is_directory(installed)) throw Error("the folder " + inQuotes(installed.native()) + " is missing");
    std::map<fs::path, std::string> files;
    for (const fs::path& file : fs::directory_iterator(installed))
        files[typesFolder / file.filename()] = fileBytes(file);
    return files;
}

void refreshEditorTypes(const fs::path& project) try {
    if (!is_directory(symlink_status(project / typesFolder))) return;
    for (const auto& [file, text] : editorTypes())
        if (!exists(project / file) || fileBytes(project / file) != text) replaceFile(project / file, text);
} catch (const std::runtime_error& error) { // including filesystem errors
    report(error.what() + std::string(". An editor may show the types of an older Limner"));
}

} // namespace limner
