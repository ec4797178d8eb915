// Bundles a page's modules with esbuild: for an export, since an embedded module cannot import by path, and for
// `limner run` if they are TypeScript.
#pragma once

#include "listing.hpp"

#include <vector>

namespace limner {

/// The <script type="module"> elements of index.html.
struct Modules {
    /// Has either a path or inline code.
    struct Entry {
        std::string path{};
        std::string code{};
    };

    std::vector<Entry> entries; ///< In the page's order.
    std::string importMap;
};

/// What modules may import, besides the engine.
struct ModuleSources {
    std::filesystem::path folder;             ///< The project's.
    std::vector<std::filesystem::path> files; ///< Those that are published.
    std::string encoding;                     ///< For text that is not Unicode.
};

/// A syntax error or a missing import.
struct CompileError : Error {
    explicit CompileError(std::string log)
        : Error("the game's code does not compile, for the reason above"), log(std::move(log)) {}

    std::string log; ///< esbuild's messages, each with its file and line.
};

enum class SourceMap : std::uint8_t { None, Inline };

/// Whether a change to this file can change the bundle.
bool affectsBundle(const std::filesystem::path& file);

/// Returns one module that holds them all, and the engine. Throws a CompileError, or an Error if esbuild is missing.
std::string bundleModules(const Modules& modules, const ModuleSources& sources, SourceMap sourceMap);

} // namespace limner
