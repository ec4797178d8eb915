#include "live_site.hpp"

#include "project/toolchain.hpp"

#include <nlohmann/json.hpp>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// A browser takes what follows the end of a page as the end of its body, so no tag need be found.
std::string withTagAdded(std::string page, std::string_view tag) {
    const bool little = page.starts_with("\xff\xfe");
    const bool big = page.starts_with("\xfe\xff");
    for (const char c : tag) page += little ? std::string{c, 0} : big ? std::string{0, c} : std::string{c};
    return page;
}

} // namespace

LiveSite::LiveSite(Project project, bool follows) : project_(std::move(project)), follows_(follows) {
    const fs::path share = installedPrefix() / "share/limner";
    for (const char* script : engineScripts) replaceWithCopy(folder() / script, share / script);
    if (exists(share / "limner-dev.js")) replaceWithCopy(folder() / "limner.js", share / "limner-dev.js");
    replaceWithCopy(folder() / "limner-live.js", share / "run/live.js");
    update();
}

std::vector<fs::path> LiveSite::update() {
    Listing wanted;
    for (const fs::path& file : project_.assets()) wanted[file] = stampOf(project_.folder / file);
    std::vector<fs::path> changed;
    for (const auto& [file, stamp] : copied_)
        if (!wanted.contains(file)) changed.push_back(file);
    for (const auto& [file, stamp] : wanted)
        if (!copied_.contains(file) || copied_.at(file) != stamp) changed.push_back(file);

    for (const fs::path& file : changed) {
        changedIn_[file] = ++version_;
        if (!wanted.contains(file)) {
            remove(folder() / file);
            copied_.erase(file);
            continue;
        }
        if (is_directory(folder() / file)) remove_all(folder() / file); // a file has taken a folder's name
        if (!follows_ || !hasExtension(file, {".html", ".htm"}))
            replaceWithCopy(folder() / file, project_.folder / file);
        copied_[file] = wanted.at(file);
    }
    if (follows_ && published_ != version_) publish();
    return changed;
}

// In this order, a page that says it is of a version finds no file older than that, and misses no later change.
void LiveSite::publish() {
    const std::string run = folder().filename();
    const std::string tag = R"(<script src="/limner-live.js" data-run=")" + run + R"(" data-version=")" +
                            std::to_string(version_) + R"("></script>)";
    for (const auto& [file, stamp] : copied_)
        if (hasExtension(file, {".html", ".htm"}))
            replaceFile(folder() / file, withTagAdded(fileBytes(project_.folder / file), tag));
    const nlohmann::json state{{"run", run}, {"version", version_}, {"changedIn", changedIn_}};
    replaceFile(folder() / "limner-live.json", state.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    published_ = version_;
}

} // namespace limner
