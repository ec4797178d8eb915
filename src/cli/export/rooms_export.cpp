#include "rooms_export.hpp"

#include "program_export.hpp"
#include "project/toolchain.hpp"
#include "project_id.hpp"
#include "script/room_files.hpp"

namespace limner::exporting {
namespace {

constexpr std::string_view roomsLauncher = R"sh(#!/bin/sh
# Hosts the game's rooms. It takes limner-server's flags.
here=$(dirname "$(readlink -f "$0")")
exec "$here/limner-server" --rooms "$here/server" "$@"
)sh";

/// One module with all that the room imports, npm's packages too. Its source map gives a failure the author's line.
void bundleRoom(const Project& project, const fs::path& room, const fs::path& file) {
    const std::string code = outputOf(
        {.arguments = {"esbuild", room, "--bundle", "--platform=node", "--format=esm", "--target=es2022",
                       "--keep-names", "--external:limner/engine", "--external:*/limner-engine.mjs",
                       "--sourcemap=inline", "--sources-content=false", "--source-root=../", "--log-level=error",
                       "--color=false",
                       // A CommonJS package loads Node's own modules with require().
                       "--banner:js=const require = (await import('node:module')).createRequire(import.meta.url);"},
         .folder = project.folder},
        "esbuild");
    if (fs::exists(file)) throw Error("two rooms in server/ are named " + quotedPath(room.stem()) + ". Rename one");
    replaceFile(file, code);
}

} // namespace

ExportSummary exportRooms(const ExportRequest& request, const fs::path& folder) {
    std::vector<fs::path> assets = request.serverAssets;
    std::erase_if(assets,
                  [](const fs::path& file) { return hasExtension(file, {".js", ".mjs", ".cjs", ".ts", ".mts"}); });
    if (!readProjectId(request.project.folder).empty()) assets.emplace_back(projectIdFile); // it names the database
    ExportSummary summary =
        exportProgram(request, folder, installedPrefix() / "bin/limner-server", "limner-server", assets, {});

    const auto list = [&](const fs::path& file) { summary.items.push_back({file, fs::file_size(folder / file)}); };
    for (const fs::path& room : net::findRoomFiles(request.project.folder / "server")) {
        const fs::path file = "server" / room.filename().replace_extension(".mjs");
        bundleRoom(request.project, room, folder / file);
        list(file);
    }
    std::vector<fs::path> scripts{"limner.js"};
    for (const fs::path& script : fs::directory_iterator(request.share / "rooms"))
        scripts.push_back("rooms" / script.filename());
    for (const fs::path& script : scripts) {
        copyFile(request.share / script, folder / "share/limner" / script);
        list("share/limner" / script);
    }
    replaceFile(folder / roomsLauncherName, roomsLauncher);
    fs::permissions(folder / roomsLauncherName, fs::status(folder / "limner-server").permissions());
    list(roomsLauncherName);
    summary.requirements += ", and Node 18.19 or newer";
    return summary;
}

} // namespace limner::exporting
