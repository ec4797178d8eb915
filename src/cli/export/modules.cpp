#include "modules.hpp"

#include "embedding.hpp"
#include "encoding.hpp"
#include "escapes.hpp"
#include "strings.hpp"

#include <nlohmann/json.hpp>

namespace limner::exporting {
namespace {

/// Copies a module for bundling. It keeps its own import.meta.url, for relative paths, and its line numbers.
void stageModule(const fs::path& folder, const fs::path& path, const std::string& code) {
    std::string address = ".";
    for (const fs::path& name : path) address += '/' + percentEncoded(name.native());
    const std::string constant = "const limnerModuleUrl = /* @__PURE__ */ String(/* @__PURE__ */ new URL(" +
                                 scriptLiteral(address) + ", document.baseURI)); ";
    replaceFile(folder / path, code.find("import.meta") == std::string::npos ? code : constant + code);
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
        flags.push_back(isLocal ? ("--alias:" + name).append("=./").append(address) : "--external:" + name);
    }
    return flags;
} catch (const nlohmann::json::exception& error) {
    throw Error(std::string("cannot read the import map in index.html: ") + error.what());
}

} // namespace

std::string bundleModules(const Modules& modules, const ExportRequest& request, const std::string& encoding) {
    // Bundle from copies, so that an import can reach only published files and the engine.
    const TemporaryFolder temporary;
    const fs::path folder = temporary.path() / "project";
    for (const fs::path& asset : request.assets) {
        const fs::path original = request.project.folder / asset;
        if (hasExtension(asset, {".js", ".mjs"})) stageModule(folder, asset, textOf(original, encoding));
        if (hasExtension(asset, {".json"})) copyFile(original, folder / asset);
    }
    for (const char* engine : {"limner.mjs", "limner-engine.mjs"}) copyFile(request.share / engine, folder / engine);

    std::string all;
    int inlineCount = 0;
    for (const Modules::Entry& entry : modules.entries) {
        const bool isInline = entry.path.empty();
        const std::string path = isInline ? "index.html.module-" + std::to_string(++inlineCount) + ".js" : entry.path;
        if (isInline) stageModule(folder, path, entry.code);
        all += "import " + scriptLiteral("./" + path) + ";\n";
    }
    replaceFile(folder / "index.html.js", all);

    os::Command command{.arguments = flagsFor(modules.importMap), .folder = folder};
    command.arguments.insert(command.arguments.begin(),
                             {"esbuild", "index.html.js", "--bundle", "--format=esm", "--keep-names",
                              "--log-level=error", "--define:import.meta.url=limnerModuleUrl",
                              "--outfile=../bundle.js"});
    // Debian 12's esbuild breaks a static block that names its own class, unless it has to rewrite it.
    command.arguments.emplace_back("--supported:class-static-blocks=false");
    outputOf(command, "esbuild");
    return fileBytes(temporary.path() / "bundle.js");
}

} // namespace limner::exporting
