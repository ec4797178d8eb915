#include "web_export.hpp"

#include "embedding.hpp"
#include "encoding.hpp"
#include "page.hpp"
#include "project/toolchain.hpp"
#include "project_id.hpp"
#include "script_page.hpp"
#include "strings.hpp"

#include <nlohmann/json.hpp>
#include <zip.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>

namespace limner::exporting {
namespace {

/// The limit exists because a browser holds the page, the files and their decoded forms in memory at once.
constexpr std::uintmax_t maxPageBytes = 128'000'000;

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

/// Streams an exported page to disk, so that no asset has to fit in memory.
class PageWriter {
public:
    /// Starts with the page's `opening`, and Limner's notices.
    PageWriter(const fs::path& file, std::string_view opening, const ExportRequest& request, ExportSummary& summary)
        : file_(file), page_(file, std::ios::binary), summary_(summary) {
        std::string notices = "This game is made with Limner.\n\n" + fileBytes(request.share / "LICENSE");
        for (const char* name : {"README.md", "Apache-2.0.txt", "Unicode.txt"})
            notices += "\n\n" + fileBytes(request.share / "licenses" / name);
        // A byte-order mark overrides any encoding that the page or its host declares.
        page_ << "\xEF\xBB\xBF" << opening << htmlComment(notices);
        // The server is written as a page origin, which it replaces. The tag marks an export even when it is empty.
        const std::string origin = request.server.empty() ? "" : "http" + request.server.substr(2);
        page_ << R"(<meta name="limner-server" content=")" << htmlText(origin) << "\">";
    }

    // `name` is what the summary shows.
    void addBytes(const std::string& path, std::string_view bytes, const std::string& name) {
        const std::uintmax_t start = size();
        embedBytes(page_, path, bytes);
        summary_.items.push_back({name, size() - start, 1});
    }
    void addFile(const std::string& path, const fs::path& file, const std::string& name) {
        const std::uintmax_t start = size();
        embedFile(page_, path, file);
        summary_.items.push_back({name, size() - start, 1});
    }

    /// Appends the script that reads the files, and the `rest` of the page. esbuild's output never contains "</script".
    void finish(const fs::path& script, std::string_view rest) {
        page_ << "<script>" << fileBytes(script) << "</script>" << rest;
        summary_.items.insert(summary_.items.begin(), {"index.html", size()});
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
    ExportSummary& summary_;
};

std::size_t offsetIn(const std::string& html, std::string_view part) {
    const std::size_t at = html.find(part);
    if (at == std::string::npos) throw Error("Limner's own page is damaged. Install Limner again");
    return at;
}

void writeCppPage(const ExportRequest& request, const fs::path& file, ExportSummary& summary) {
    const fs::path module = build(request.project, Target::Web).game;
    constexpr std::string_view title = "<title>Loading</title>";
    constexpr std::string_view script = R"(<script src="page.js"></script>)";
    std::string html = fileBytes(request.share / "page/index.html");
    html.replace(offsetIn(html, title), title.size(),
                 "<title>" + htmlText(request.project.folder.filename().string()) + "</title>");
    const std::size_t place = offsetIn(html, script);

    PageWriter page(file, html.substr(0, place), request, summary);
    page.addFile("game.wasm", module, "game.wasm");
    auto manifest = nlohmann::json::parse(fileBytes(module.parent_path() / "game.json"));
    manifest["assets"] = nlohmann::json::object();
    for (const fs::path& asset : request.assets) {
        manifest["assets"][asset.string()] = fs::file_size(request.project.folder / asset);
        page.addFile("assets/" + asset.string(), request.project.folder / asset, asset);
    }
    page.addBytes("game.json", manifest.dump(), "game.json");
    page.finish(request.share / "page/page.js", html.substr(place + script.size()));
}

std::string bundleOf(const Modules& modules, const ExportRequest& request, const std::string& encoding) try {
    return bundleModules(modules, {request.project.folder, request.assets, encoding}, SourceMap::None);
} catch (const CompileError& error) {
    std::fputs(error.log.c_str(), stderr);
    throw;
}

void writeScriptPage(const ExportRequest& request, const fs::path& file, ExportSummary& summary) {
    const fs::path& folder = request.project.folder;
    std::set<std::string> files(request.assets.begin(), request.assets.end());
    std::erase_if(files, [](const std::string& path) { return path == "index.html" || isClassicEngine(path); });

    const std::string encoding = fallbackEncoding(fileBytes(folder / "index.html"));
    const ScriptPage page(withProjectId(textOf(folder / "index.html", encoding), readProjectId(folder)), files);
    summary.warnings = page.warnings;
    if (!page.loadsEngine && page.modules.entries.empty())
        summary.warnings.emplace_back(R"(index.html has no <script src="limner.js">, so the engine is not inside it)");

    PageWriter writer(file, page.opening, request, summary);
    if (page.loadsEngine) writer.addFile("limner.js", request.share / "limner.js", "limner.js");
    if (!page.modules.entries.empty())
        writer.addBytes(moduleBundle, bundleOf(page.modules, request, encoding), "the modules, with the engine");
    for (const std::string& path : files) {
        if (isTypeScriptSource(path) && !page.modules.entries.empty()) continue; // the bundle has its code
        const auto mentionsFile = [&](const std::string& warning) { return warning.find(path) != std::string::npos; };
        if (isPage(path) && std::ranges::none_of(summary.warnings, mentionsFile))
            summary.warnings.push_back("the game can fetch " + quotedPath(path) +
                                       ", but cannot go to it: an export is one page");
        if (!hasExtension(path, {".js", ".css"})) {
            writer.addFile(path, folder / path, path);
            continue;
        }
        const std::string code = textOf(folder / path, encoding);
        if (hasExtension(path, {".css"}))
            std::ranges::move(styleWarnings(code, path), std::back_inserter(summary.warnings));
        writer.addBytes(path, code, path);
    }
    writer.finish(request.share / "page/export.js", page.rest);
}

/// Converting the files here would lose quality a second time, and put a gap in each loop, so the author is told.
void warnOfOgg(const ExportRequest& request, ExportSummary& summary) {
    const auto isOgg = [](const fs::path& asset) { return hasExtension(asset, {".ogg", ".oga", ".opus"}); };
    const auto first = std::ranges::find_if(request.assets, isOgg);
    if (first == request.assets.end()) return;
    const auto others = std::ranges::count_if(request.assets, isOgg) - 1;
    summary.warnings.push_back("Safari before 18.4 plays no Ogg, so its players will not hear " + quotedPath(*first) +
                               (others > 0 ? " and " + std::to_string(others) + " more" : "") + ". Use MP3 or WAV");
}

void writePage(const ExportRequest& request, const fs::path& folder, ExportSummary& summary) {
    const auto write = request.project.language == Language::Cpp ? writeCppPage : writeScriptPage;
    write(request, folder / "index.html", summary);
}

void writeZip(const fs::path& file, const fs::path& page) {
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip(zip_open(file.c_str(), ZIP_CREATE, nullptr), zip_discard);
    if (!zip) throw Error("cannot write " + quotedPath(file));
    zip_source_t* source = zip_source_file(zip.get(), page.c_str(), 0, -1);
    const bool isAdded = source && zip_file_add(zip.get(), "index.html", source, 0) == 0;
    if (!isAdded) zip_source_free(source);
    constexpr zip_uint32_t plainFile = 0100644U << 16U; // libzip's default is writable by everyone
    if (!isAdded || zip_file_set_external_attributes(zip.get(), 0, 0, ZIP_OPSYS_UNIX, plainFile) != 0 ||
        zip_close(zip.get()) != 0)
        throw Error("cannot write " + quotedPath(file) + ": " + zip_strerror(zip.get()));
    std::ignore = zip.release(); // closing has freed it
}

} // namespace

void checkPageSize(const ExportRequest& request) {
    std::uintmax_t total = 0;
    ExportSummary::Item largest;
    for (const fs::path& asset : request.assets) {
        const std::uintmax_t size = fs::file_size(request.project.folder / asset);
        total += size;
        if (size > largest.size) largest = {asset, size};
    }
    if (total > maxPageBytes)
        throw Error("the game's files come to " + sizeText(total) + ", and a page holds at most " +
                    sizeText(maxPageBytes) + ". The largest is " + quotedPath(largest.name) + ", at " +
                    sizeText(largest.size));
}

ExportSummary exportForWeb(const ExportRequest& request, const fs::path& folder) {
    ExportSummary summary;
    const std::string zip = request.name + ".zip";
    writePage(request, folder, summary);
    warnOfOgg(request, summary);
    writeZip(folder / zip, folder / "index.html");
    summary.items.push_back({zip, fs::file_size(folder / zip)});
    return summary;
}

ExportSummary exportWithLauncher(const ExportRequest& request, const fs::path& folder) {
    using enum fs::perms;
    ExportSummary summary;
    writePage(request, folder, summary);
    replaceFile(folder / request.name, launcher);
    fs::permissions(folder / request.name, owner_exec | group_exec | others_exec, fs::perm_options::add);
    summary.items.push_back({request.name, launcher.size()});
    summary.requirements = "a web browser, in which it opens index.html";
    return summary;
}

} // namespace limner::exporting
