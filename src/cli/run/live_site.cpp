#include "live_site.hpp"

#include "encoding.hpp"
#include "page.hpp"
#include "project/toolchain.hpp"
#include "project_id.hpp"
#include "strings.hpp"

#include <limner/report.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// Points the page at the installed engine, as an export does. A browser uses the first of two attributes with the same
/// name.
std::string withInstalledEngine(std::string html, const fs::path& file, const Listing& given) {
    std::size_t added = 0;
    for (const ScriptTag& tag : scriptTagsIn(html)) {
        const std::string place = file.native() + ':' + std::to_string(tag.line) + ": ";
        const fs::path path = tag.source.path;
        std::string attributes;
        if (isClassicEngine(path)) {
            if (path.filename() != "limner.js")
                report(place + "limner.js takes the place of " + inQuotes(tag.source.address));
            attributes = R"( src="/limner.js" integrity="")";
        } else if (!upgradeStepFor(path).empty()) {
            attributes = R"( type="text/plain")"; // which no browser loads
        } else if (file == "index.html" && tag.source.kind == PageUrl::Kind::File && !given.contains(path) &&
                   std::ranges::count(engineScripts, path) == 0) {
            report(place + missingScriptMessage(tag.source));
        }
        html.insert(tag.offset + added + std::string_view("<script").size(), attributes);
        added += attributes.size();
    }
    return html;
}

} // namespace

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
    if (published_ != version_) publish(encoding);
    return changed;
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
        std::string page = withInstalledEngine(textOf(project_.folder / file, encoding), file, copied_);
        page = withMeta(withProjectId(std::move(page), idOfPage(project_.folder, file)), "limner-tools", "on");
        replaceFile(folder() / file, liveReload_ ? page + tag : page);
    }
    const nlohmann::json state{{"run", run}, {"version", version_}, {"changedIn", changedIn_}};
    replaceFile(folder() / "limner-live.json", state.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    published_ = version_;
}

} // namespace limner
