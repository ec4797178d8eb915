#include "live_site.hpp"

#include "encoding.hpp"
#include "live_page.hpp"
#include "page.hpp"
#include "project/toolchain.hpp"
#include "project_id.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <utility>

namespace limner {

namespace fs = std::filesystem;

LiveSite::LiveSite(Project project, bool liveReload) : project_(std::move(project)), liveReload_(liveReload) {
    const fs::path share = installedPrefix() / "share/limner";
    for (const std::string_view script : engineScripts) replaceWithCopy(folder() / script, share / script);
    replaceWithCopy(folder() / "limner-live.js", share / "run/live.js");
    replaceFile(folder() / exportMark, ""); // the files are already selected, so the server serves them all
    update();
}

std::vector<fs::path> LiveSite::update() {
    const Selection selection = project_.playerFiles();
    reportLeftOut(selection);
    joinsRoom_ = selection.joinsRoom;
    const Listing& wanted = selection.given;
    std::vector<fs::path> changed;
    for (const auto& [file, stamp] : copied_)
        if (!wanted.contains(file)) changed.push_back(file);
    for (const auto& [file, stamp] : wanted)
        if (!copied_.contains(file) || copied_.at(file) != stamp) changed.push_back(file);

    // The server labels all text as UTF-8, which overrides the page's own declaration, so text is converted.
    const std::string encoding = fallbackEncoding(fileBytes(project_.folder / "index.html", 1024));
    for (const fs::path& file : changed) {
        changedIn_[file] = ++version_;
        isBundleStale_ |= affectsBundle(file);
        if (!wanted.contains(file)) {
            remove(folder() / file);
            copied_.erase(file);
            continue;
        }
        if (is_directory(folder() / file)) remove_all(folder() / file); // a file has replaced a folder
        if (hasExtension(file, {".js", ".mjs", ".css"}))
            replaceFile(folder() / file, textOf(project_.folder / file, encoding));
        else if (!isPage(file))
            replaceWithCopy(folder() / file, project_.folder / file);
        copied_[file] = wanted.at(file);
    }
    // The compiler reads this file too, although it is not published.
    const os::FileStamp config = os::stampOf(project_.folder / "tsconfig.json");
    if (std::exchange(config_, config) != config && isBundled_) {
        changedIn_["tsconfig.json"] = ++version_;
        changed.emplace_back("tsconfig.json");
        isBundleStale_ = true;
    }
    if (published_ != version_) publish(encoding);
    return changed;
}

void LiveSite::compile(const Modules& modules, const std::string& encoding) {
    isBundled_ = !modules.entries.empty();
    if (!isBundleStale_) return;
    compileErrors_.clear();
    ModuleSources sources{project_.folder, {}, encoding};
    for (const auto& [file, stamp] : copied_) sources.files.push_back(file);
    try {
        if (isBundled_) replaceFile(folder() / liveBundle, bundleModules(modules, sources, SourceMap::Inline));
    } catch (const CompileError& error) { // the last bundle that compiled is still served
        std::fputs(error.log.c_str(), stderr);
        compileErrors_ = trimmed(error.log);
    }
    isBundleStale_ = false;
}

// Pages are written after the other files and before the state. So a page never loads a file older than its own
// version, and never misses a later change.
void LiveSite::publish(const std::string& encoding) {
    const std::string run = folder().filename();
    // A browser adds anything after </html> to the end of the body.
    const std::string tag = R"(<script src="/limner-live.js" data-run=")" + run + R"(" data-version=")" +
                            std::to_string(version_) + R"("></script>)";
    for (const auto& [file, stamp] : copied_) {
        if (!isPage(file)) continue;
        LivePage live(textOf(project_.folder / file, encoding), file, copied_);
        if (file == "index.html") compile(live.modules, encoding);
        const std::string page =
            withMeta(withProjectId(std::move(live.html), idOfPage(project_.folder, file)), "limner-tools", "on");
        replaceFile(folder() / file, liveReload_ ? page + tag : page);
    }
    const nlohmann::json state{
        {"run", run}, {"version", version_}, {"changedIn", changedIn_}, {"compileErrors", compileErrors_}};
    replaceFile(folder() / "limner-live.json", state.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    published_ = version_;
}

} // namespace limner
