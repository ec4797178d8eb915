#include "live_site.hpp"

#include "encoding.hpp"
#include "page.hpp"
#include "project/toolchain.hpp"
#include "project_id.hpp"
#include "words.hpp"

#include <limner/report.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// As an export does. Of two attributes with one name, a browser heeds the first.
std::string withInstalledEngine(std::string html, const fs::path& file, const Listing& given) {
    std::size_t added = 0;
    for (const ScriptTag& tag : scriptTagsIn(html)) {
        const std::string place = file.native() + ':' + std::to_string(tag.line) + ": ";
        const std::string engine(engineScriptFor(tag.source.path));
        if (engine.empty()) {
            if (file == "index.html" && tag.source.kind == Reference::Kind::File && !given.contains(tag.source.path) &&
                std::ranges::count(engineScripts, tag.source.path) == 0)
                report(place + missingScript(tag.source));
            continue;
        }
        if (fs::path(tag.source.path).filename() != engine)
            report(place + engine + " takes the place of " + inQuotes(tag.source.address));
        const std::string attributes = " src=\"/" + engine + R"(" integrity="")";
        html.insert(tag.offset + added + std::string_view("<script").size(), attributes);
        added += attributes.size();
    }
    return html;
}

} // namespace

LiveSite::LiveSite(Project project, bool follows) : project_(std::move(project)), follows_(follows) {
    const fs::path share = installedPrefix() / "share/limner";
    for (const std::string_view script : engineScripts)
        replaceWithCopy(folder() / script, share / (script == "limner.js" ? "limner-dev.js" : script));
    replaceWithCopy(folder() / "limner-live.js", share / "run/live.js");
    replaceFile(folder() / exportMark, ""); // its files are chosen already, so the server gives them all
    update();
}

std::vector<fs::path> LiveSite::update() {
    const Selection selection = project_.playersFiles();
    reportLeftOut(selection);
    const Listing& wanted = selection.given;
    std::vector<fs::path> changed;
    for (const auto& [file, stamp] : copied_)
        if (!wanted.contains(file)) changed.push_back(file);
    for (const auto& [file, stamp] : wanted)
        if (!copied_.contains(file) || copied_.at(file) != stamp) changed.push_back(file);

    // The server says that all text is UTF-8, which outranks what a page declares.
    const std::string encoding = encodingOf(fileBytes(project_.folder / "index.html", 1024));
    for (const fs::path& file : changed) {
        changedIn_[file] = ++version_;
        if (!wanted.contains(file)) {
            remove(folder() / file);
            copied_.erase(file);
            continue;
        }
        if (is_directory(folder() / file)) remove_all(folder() / file); // a file has taken a folder's name
        if (hasExtension(file, {".js", ".mjs", ".css"}))
            replaceFile(folder() / file, textOf(project_.folder / file, encoding));
        else if (!isPage(file))
            replaceWithCopy(folder() / file, project_.folder / file);
        copied_[file] = wanted.at(file);
    }
    if (published_ != version_) publish(encoding);
    return changed;
}

// In this order, a page that says it is of a version finds no file older than that, and misses no later change.
void LiveSite::publish(const std::string& encoding) {
    const std::string run = folder().filename();
    // A browser takes what follows the end of a page as the end of its body.
    const std::string tag = R"(<script src="/limner-live.js" data-run=")" + run + R"(" data-version=")" +
                            std::to_string(version_) + R"("></script>)";
    for (const auto& [file, stamp] : copied_) {
        if (!isPage(file)) continue;
        const std::string page =
            withProjectId(withInstalledEngine(textOf(project_.folder / file, encoding), file, copied_),
                          idOfPage(project_.folder, file));
        replaceFile(folder() / file, follows_ ? page + tag : page);
    }
    const nlohmann::json state{{"run", run}, {"version", version_}, {"changedIn", changedIn_}};
    replaceFile(folder() / "limner-live.json", state.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    published_ = version_;
}

} // namespace limner
