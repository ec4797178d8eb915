#include "modules.hpp"

#include "child_process.hpp"
#include "disk.hpp"
#include "encoding.hpp"
#include "environment.hpp"
#include "escapes.hpp"
#include "page.hpp"
#include "toolchain.hpp"

#include <nlohmann/json.hpp>

namespace limner {

namespace fs = std::filesystem;

namespace {

std::string stringLiteral(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Copies a module for bundling. It keeps its own import.meta.url, for relative paths, and its line numbers.
void stageModule(const fs::path& folder, const fs::path& path, const std::string& code) {
    std::string address = ".";
    for (const fs::path& name : path) address += '/' + percentEncoded(name.native());
    const std::string constant = "const limnerModuleUrl = /* @__PURE__ */ String(/* @__PURE__ */ new URL(" +
                                 stringLiteral(address) + ", document.baseURI)); ";
    replaceFile(folder / path, code.find("import.meta") == std::string::npos ? code : constant + code);
}

/// Makes each of the engine's modules importable both by its file's name and by its name in npm.
void stageEngine(const fs::path& folder) {
    for (const auto& [file, inPackage] : {std::pair{"limner.mjs", "index.js"}, {"limner-engine.mjs", "engine.js"}}) {
        replaceWithCopy(folder / file, installedPrefix() / "share/limner" / file);
        replaceFile(folder / "node_modules/limner" / inPackage, std::string("export * from '../../") + file + "';");
    }
}

/// Turns an import map into esbuild flags: aliases for the project's files, and externals for the rest.
std::vector<std::string> flagsFor(const std::string& importMap) try {
    std::vector<std::string> flags;
    const auto names = importMap.empty() ? nlohmann::json() : nlohmann::json::parse(importMap)["imports"];
    for (const auto& entry : names.items()) {
        std::string name = entry.key();
        std::string address = entry.value();
        if (name.ends_with('/') && address.ends_with('/')) {
            name.pop_back();
            address.pop_back();
        }
        const bool isLocal = address.find(':') == std::string::npos && !address.starts_with("//");
        // stageEngine() has covered this name, and an alias for it would also capture "limner/engine".
        if (name == "limner" && isLocal && fs::path(address).filename() == "limner.mjs") continue;
        flags.push_back(isLocal ? ("--alias:" + name).append("=./").append(address) : "--external:" + name);
    }
    return flags;
} catch (const nlohmann::json::exception& error) {
    throw Error(std::string("cannot read the import map in index.html: ") + error.what());
}

bool isScriptFile(const fs::path& file) {
    return hasExtension(file, {".js", ".mjs"}) || isTypeScript(file);
}

} // namespace

bool affectsBundle(const fs::path& file) {
    return isScriptFile(file) || hasExtension(file, {".json"}) || file == "index.html";
}

std::string bundleModules(const Modules& modules, const ModuleSources& sources, SourceMap sourceMap) {
    if (!os::findProgram("esbuild"))
        throw Error("the game's modules need esbuild, which is not on PATH. On Debian or Ubuntu: sudo apt install "
                    "esbuild. Elsewhere: npm install --global esbuild");

    // Bundle from copies, so that an import can reach only published files and the engine.
    const TemporaryFolder temporary;
    const fs::path& folder = temporary.path();
    for (const fs::path& file : sources.files) {
        if (isScriptFile(file)) stageModule(folder, file, textOf(sources.folder / file, sources.encoding));
        if (hasExtension(file, {".json"})) replaceWithCopy(folder / file, sources.folder / file);
    }
    // Some of its options change what TypeScript means, such as useDefineForClassFields.
    if (const fs::path config = sources.folder / "tsconfig.json"; is_regular_file(config))
        replaceFile(folder / "tsconfig.json", textOf(config, "utf-8"));
    stageEngine(folder);

    std::string all;
    int inlineCount = 0;
    for (const Modules::Entry& entry : modules.entries) {
        const bool isInline = entry.path.empty();
        const std::string path = isInline ? "index.html.module-" + std::to_string(++inlineCount) + ".js" : entry.path;
        if (isInline) stageModule(folder, path, entry.code);
        all += "import " + stringLiteral("./" + path) + ";\n";
    }
    replaceFile(folder / "index.html.js", all);

    os::Command command{.arguments = flagsFor(modules.importMap), .folder = folder};
    command.arguments.insert(command.arguments.begin(),
                             {"esbuild", "index.html.js", "--bundle", "--format=esm", "--keep-names",
                              "--log-level=error", "--color=false", "--define:import.meta.url=limnerModuleUrl",
                              "--outfile=.bundle.js"});
    // Debian 12's esbuild breaks a static block that names its own class, unless it has to rewrite it.
    command.arguments.emplace_back("--supported:class-static-blocks=false");
    command.arguments.emplace_back("--target=esnext"); // that version would also take a target from tsconfig.json
    if (sourceMap == SourceMap::Inline) command.arguments.emplace_back("--sourcemap=inline");
    if (os::CommandResult result = os::runCommand(command); result.status.code != 0)
        throw CompileError(result.output.empty() ? "esbuild " + result.status.describe() + '\n' : result.output);
    return fileBytes(folder / ".bundle.js");
}

} // namespace limner
