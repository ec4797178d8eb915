#include "script/room_files.hpp"

#include "environment.hpp"
#include "http/engine_scripts.hpp"
#include "listing.hpp"
#include "strings.hpp"

#include <algorithm>

namespace limner::net {
namespace {

// Importing a file runs it, and the folder may also hold a server of the author's own, or the rooms' helpers.
bool hasDefaultExport(const std::filesystem::path& file) {
    std::string code = fileBytes(file, 64 << 20);
    std::erase_if(code, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\0'; });
    const auto has = [&code](const char* text) { return code.find(text) != std::string::npos; };
    return has("exportdefault") || has("asdefault}") || has("asdefault,") || has("export{default");
}

} // namespace

std::vector<std::filesystem::path> findRoomFiles(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        const std::filesystem::path& file = entry.path();
        const bool isCode = hasExtension(file, {".js", ".mjs", ".ts", ".mts"}) && file.stem().extension() != ".d";
        if (isCode && file.filename().native()[0] != '.' && entry.is_regular_file() && hasDefaultExport(file))
            files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
}

os::Command workerCommand(const ServerOptions& options) {
    namespace fs = std::filesystem;
    const std::string cannot = "cannot host the rooms in " + inQuotes(options.rooms) + ": ";
    if (!fs::is_directory(options.rooms)) throw Error(cannot + "there is no such folder");
    const fs::path folder = fs::canonical(options.rooms);
    const std::vector<fs::path> files = findRoomFiles(folder);
    if (files.empty())
        throw Error(cannot + "none of its .js or .ts files has `export default` and a class that extends net.Room");
    if (!os::findProgram("node"))
        throw Error(
            cannot +
            "they run in Node 18.19 or newer, and `node` is not on PATH. On Debian or Ubuntu: sudo apt install nodejs");
    const fs::path engine = findEngineFolder();
    if (engine.empty()) throw Error(cannot + "Limner's scripts are not installed beside this program");

    // The worker's own watch on its memory comes first, since that can name the line.
    os::Command command{.arguments = {"node", "--enable-source-maps",
                                      "--max-old-space-size=" + std::to_string(2 * options.roomMemory),
                                      engine / "rooms/worker.mjs", std::to_string(options.roomMemory)},
                        .folder = folder.parent_path(),
                        .environment = {{"LIMNER_JWT_KEY", {}}, {"LIMNER_REDIS_URL", {}}, {"LIMNER_DATABASE_URL", {}}},
                        .hasMessagePipes = true};
    command.arguments.insert(command.arguments.end(), files.begin(), files.end());
    return command;
}

} // namespace limner::net
