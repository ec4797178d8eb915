#include "web_export.hpp"

#include "embedding.hpp"
#include "modules.hpp"
#include "project/encoding.hpp"
#include "project/page.hpp"
#include "project/toolchain.hpp"
#include "script_page.hpp"
#include "words.hpp"

#include <nlohmann/json.hpp>
#include <zip.h>

#include <algorithm>
#include <memory>

namespace limner::exporting {
namespace {

/// A browser holds the page, the files and what it decodes of them all at once.
constexpr std::uintmax_t mostInPage = 128'000'000;

constexpr std::string_view launcher = R"sh(#!/bin/sh
# Plays the game, which is the index.html beside this file, in your web browser.
page=$(dirname "$(readlink -f -- "$0")")/index.html
if [ ! -f "$page" ]; then
    printf 'The game is missing: %s\nKeep its folder together.\n' "$page" >&2
    exit 1
fi
xdg-open "$page" && exit
printf 'This game needs a web browser, and none could be opened. Open this file in one:\n%s\n' "$page" >&2
exit 1
)sh";

/// The part of an exported page that is Limner's.
class Cargo {
public:
    Cargo(const Order& order, Contents& contents) : contents_(contents) {
        std::string notices = "This game is made with Limner.\n\n" + fileBytes(order.share / "LICENSE");
        for (const char* name : {"README.md", "Apache-2.0.txt"})
            notices += "\n\n" + fileBytes(order.share / "licenses" / name);
        html_ = htmlComment(notices);
        // Spelt as the origin of a page, whose place it takes. An empty one still tells the page that it is an export.
        const std::string origin = order.server.empty() ? "" : "http" + order.server.substr(2);
        html_ += R"(<meta name="limner-server" content=")" + htmlText(origin) + "\">";
    }

    /// `name` is what to list it as.
    void add(const std::string& path, std::string_view bytes, const std::string& name) {
        const std::string block = fileBlock(path, bytes);
        html_ += block;
        contents_.items.push_back({name, block.size(), 1});
    }

    /// Ends with the script that reads the files. esbuild leaves no "</script" in one.
    std::string html(const fs::path& script) const { return html_ + "<script>" + fileBytes(script) + "</script>"; }

private:
    Contents& contents_;
    std::string html_;
};

void replaceOnce(std::string& html, std::string_view part, std::string_view replacement) {
    const std::size_t at = html.find(part);
    if (at == std::string::npos) throw Error("Limner's own page is damaged. Install Limner again");
    html.replace(at, part.size(), replacement);
}

std::string cppPage(const Order& order, Contents& contents) {
    const fs::path module = build(order.project, Target::Web).game;
    Cargo cargo(order, contents);
    cargo.add("game.wasm", fileBytes(module), "game.wasm");

    auto manifest = nlohmann::json::parse(fileBytes(module.parent_path() / "game.json"));
    manifest["assets"] = nlohmann::json::object();
    for (const fs::path& asset : order.assets) {
        const std::string bytes = fileBytes(order.project.folder / asset);
        manifest["assets"][asset.string()] = bytes.size();
        cargo.add("assets/" + asset.string(), bytes, asset);
    }
    cargo.add("game.json", manifest.dump(), "game.json");

    std::string html = fileBytes(order.share / "page/index.html");
    replaceOnce(html, "<title>Loading</title>",
                "<title>" + htmlText(order.project.folder.filename().string()) + "</title>");
    replaceOnce(html, R"(<script src="page.js"></script>)", cargo.html(order.share / "page/page.js"));
    return html;
}

std::string scriptPage(const Order& order, Contents& contents) {
    const fs::path& folder = order.project.folder;
    std::set<std::string> files(order.assets.begin(), order.assets.end());
    std::erase_if(files,
                  [](const std::string& path) { return path == "index.html" || !engineScriptFor(path).empty(); });

    const std::string encoding = encodingOf(fileBytes(folder / "index.html"));
    const ScriptPage page(textOf(folder / "index.html", encoding), files);
    contents.notes = page.notes;
    if (!page.engineScripts.contains("limner.js") && page.modules.entries.empty())
        contents.notes.emplace_back(R"(index.html has no <script src="limner.js">, so the engine is not inside it)");

    Cargo cargo(order, contents);
    for (const std::string& script : page.engineScripts) cargo.add(script, fileBytes(order.share / script), script);
    if (!page.modules.entries.empty())
        cargo.add(moduleBundle, bundleModules(page.modules, order, encoding), "the modules, with the engine");
    for (const std::string& path : files) {
        const bool isCode = hasExtension(path, {".js", ".css"});
        const std::string bytes = isCode ? textOf(folder / path, encoding) : fileBytes(folder / path);
        if (hasExtension(path, {".css"}))
            std::ranges::move(notesOnStyles(bytes, path), std::back_inserter(contents.notes));
        const auto tellsOfIt = [&](const std::string& note) { return note.find(path) != std::string::npos; };
        if (hasExtension(path, {".html", ".htm"}) && std::ranges::none_of(contents.notes, tellsOfIt))
            contents.notes.push_back("the game can fetch " + quotedPath(path) +
                                     ", but cannot go to it: an export is one page");
        cargo.add(path, bytes, path);
    }
    return page.opening + cargo.html(order.share / "page/export.js") + page.rest;
}

std::string writePage(const Order& order, const fs::path& folder, Contents& contents) {
    const auto makePage = order.project.language == Language::Cpp ? cppPage : scriptPage;
    // A byte-order mark outranks whatever encoding the page declares or a host claims.
    std::string page = "\xEF\xBB\xBF" + makePage(order, contents);
    replaceFile(folder / "index.html", page);
    contents.items.insert(contents.items.begin(), {"index.html", page.size()});
    return page;
}

void writeZip(const fs::path& file, std::string_view page) {
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip(zip_open(file.c_str(), ZIP_CREATE, nullptr), zip_discard);
    if (!zip) throw Error("cannot write " + quotedPath(file));
    zip_source_t* source = zip_source_buffer(zip.get(), page.data(), page.size(), 0);
    const bool isAdded = source && zip_file_add(zip.get(), "index.html", source, 0) == 0;
    if (!isAdded) zip_source_free(source);
    constexpr zip_uint32_t plainFile = 0100644U << 16U; // libzip's own choice lets anybody write it
    if (!isAdded || zip_file_set_external_attributes(zip.get(), 0, 0, ZIP_OPSYS_UNIX, plainFile) != 0 ||
        zip_close(zip.get()) != 0)
        throw Error("cannot write " + quotedPath(file) + ": " + zip_strerror(zip.get()));
    std::ignore = zip.release(); // closing has freed it
}

} // namespace

void checkPageSize(const Order& order) {
    std::uintmax_t total = 0;
    Contents::Item largest;
    for (const fs::path& asset : order.assets) {
        const std::uintmax_t size = fs::file_size(order.project.folder / asset);
        total += size;
        if (size > largest.size) largest = {asset, size};
    }
    if (total > mostInPage)
        throw Error("the game's files come to " + sizeText(total) + ", and a page holds at most " +
                    sizeText(mostInPage) + ". The largest is " + quotedPath(largest.name) + ", at " +
                    sizeText(largest.size));
}

Contents exportForWeb(const Order& order, const fs::path& folder) {
    Contents contents;
    const std::string zip = order.name + ".zip";
    writeZip(folder / zip, writePage(order, folder, contents));
    contents.items.push_back({zip, fs::file_size(folder / zip)});
    return contents;
}

Contents exportWithLauncher(const Order& order, const fs::path& folder) {
    using enum fs::perms;
    Contents contents;
    writePage(order, folder, contents);
    replaceFile(folder / order.name, launcher);
    fs::permissions(folder / order.name, owner_exec | group_exec | others_exec, fs::perm_options::add);
    contents.items.push_back({order.name, launcher.size()});
    contents.needs = "a web browser, in which it opens index.html";
    return contents;
}

} // namespace limner::exporting
