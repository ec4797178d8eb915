#include "web_export.hpp"

#include "embedding.hpp"
#include "encoding.hpp"
#include "modules.hpp"
#include "page.hpp"
#include "project/toolchain.hpp"
#include "project_id.hpp"
#include "script_page.hpp"
#include "words.hpp"

#include <nlohmann/json.hpp>
#include <zip.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <cerrno>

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

/// Writes an exported page as it goes, so that no asset need be whole in memory.
class PageWriter {
public:
    /// Starts with the page's `opening`, and Limner's notices.
    PageWriter(const fs::path& file, std::string_view opening, const Order& order, Contents& contents)
        : file_(file), page_(file, std::ios::binary), contents_(contents) {
        std::string notices = "This game is made with Limner.\n\n" + fileBytes(order.share / "LICENSE");
        for (const char* name : {"README.md", "Apache-2.0.txt"})
            notices += "\n\n" + fileBytes(order.share / "licenses" / name);
        // A byte-order mark outranks whatever encoding the page declares or a host claims.
        page_ << "\xEF\xBB\xBF" << opening << htmlComment(notices);
        // Spelt as the origin of a page, whose place it takes. An empty one still tells the page that it is an export.
        const std::string origin = order.server.empty() ? "" : "http" + order.server.substr(2);
        page_ << R"(<meta name="limner-server" content=")" << htmlText(origin) << "\">";
    }

    // `name` is what to list it as.
    void addBytes(const std::string& path, std::string_view bytes, const std::string& name) {
        const std::uintmax_t start = size();
        embedBytes(page_, path, bytes);
        contents_.items.push_back({name, size() - start, 1});
    }
    void addFile(const std::string& path, const fs::path& file, const std::string& name) {
        const std::uintmax_t start = size();
        embedFile(page_, path, file);
        contents_.items.push_back({name, size() - start, 1});
    }

    /// Ends with the script that reads the files, and the `rest` of the page. esbuild leaves no "</script" in one.
    void finish(const fs::path& script, std::string_view rest) {
        page_ << "<script>" << fileBytes(script) << "</script>" << rest;
        contents_.items.insert(contents_.items.begin(), {"index.html", size()});
        page_.close();
        if (!page_) throw diskError("write", file_, errno);
    }

private:
    std::uintmax_t size() {
        if (!page_.flush()) throw diskError("write", file_, errno);
        return static_cast<std::streamoff>(page_.tellp());
    }

    fs::path file_;
    std::ofstream page_;
    Contents& contents_;
};

std::size_t placeIn(const std::string& html, std::string_view part) {
    const std::size_t at = html.find(part);
    if (at == std::string::npos) throw Error("Limner's own page is damaged. Install Limner again");
    return at;
}

void writeCppPage(const Order& order, const fs::path& file, Contents& contents) {
    const fs::path module = build(order.project, Target::Web).game;
    constexpr std::string_view title = "<title>Loading</title>";
    constexpr std::string_view script = R"(<script src="page.js"></script>)";
    std::string html = fileBytes(order.share / "page/index.html");
    html.replace(placeIn(html, title), title.size(),
                 "<title>" + htmlText(order.project.folder.filename().string()) + "</title>");
    const std::size_t place = placeIn(html, script);

    PageWriter page(file, html.substr(0, place), order, contents);
    page.addFile("game.wasm", module, "game.wasm");
    auto manifest = nlohmann::json::parse(fileBytes(module.parent_path() / "game.json"));
    manifest["assets"] = nlohmann::json::object();
    for (const fs::path& asset : order.assets) {
        manifest["assets"][asset.string()] = fs::file_size(order.project.folder / asset);
        page.addFile("assets/" + asset.string(), order.project.folder / asset, asset);
    }
    page.addBytes("game.json", manifest.dump(), "game.json");
    page.finish(order.share / "page/page.js", html.substr(place + script.size()));
}

void writeScriptPage(const Order& order, const fs::path& file, Contents& contents) {
    const fs::path& folder = order.project.folder;
    std::set<std::string> files(order.assets.begin(), order.assets.end());
    std::erase_if(files,
                  [](const std::string& path) { return path == "index.html" || !engineScriptFor(path).empty(); });

    const std::string encoding = encodingOf(fileBytes(folder / "index.html"));
    const ScriptPage page(withProjectId(textOf(folder / "index.html", encoding), readProjectId(folder)), files);
    contents.notes = page.notes;
    if (!page.engineScripts.contains("limner.js") && page.modules.entries.empty())
        contents.notes.emplace_back(R"(index.html has no <script src="limner.js">, so the engine is not inside it)");

    PageWriter writer(file, page.opening, order, contents);
    for (const std::string& script : page.engineScripts) writer.addFile(script, order.share / script, script);
    if (!page.modules.entries.empty())
        writer.addBytes(moduleBundle, bundleModules(page.modules, order, encoding), "the modules, with the engine");
    for (const std::string& path : files) {
        const auto tellsOfIt = [&](const std::string& note) { return note.find(path) != std::string::npos; };
        if (isPage(path) && std::ranges::none_of(contents.notes, tellsOfIt))
            contents.notes.push_back("the game can fetch " + quotedPath(path) +
                                     ", but cannot go to it: an export is one page");
        if (!hasExtension(path, {".js", ".css"})) {
            writer.addFile(path, folder / path, path);
            continue;
        }
        const std::string code = textOf(folder / path, encoding);
        if (hasExtension(path, {".css"}))
            std::ranges::move(notesOnStyles(code, path), std::back_inserter(contents.notes));
        writer.addBytes(path, code, path);
    }
    writer.finish(order.share / "page/export.js", page.rest);
}

void writePage(const Order& order, const fs::path& folder, Contents& contents) {
    const auto write = order.project.language == Language::Cpp ? writeCppPage : writeScriptPage;
    write(order, folder / "index.html", contents);
}

void writeZip(const fs::path& file, const fs::path& page) {
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip(zip_open(file.c_str(), ZIP_CREATE, nullptr), zip_discard);
    if (!zip) throw Error("cannot write " + quotedPath(file));
    zip_source_t* source = zip_source_file(zip.get(), page.c_str(), 0, -1);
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
    writePage(order, folder, contents);
    writeZip(folder / zip, folder / "index.html");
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
