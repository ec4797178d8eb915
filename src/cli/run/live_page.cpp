#include "live_page.hpp"

#include "page.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {

namespace fs = std::filesystem;

LivePage::LivePage(std::string source, const fs::path& file, const Listing& given) : html(std::move(source)) {
    constexpr const char* disabled = R"( type="text/plain")";
    const bool isMain = file == "index.html";
    const bool isBundled =
        isMain && std::ranges::any_of(given, [](const auto& each) { return isTypeScriptSource(each.first); });
    std::size_t added = 0;
    for (const ScriptTag& tag : scriptTagsIn(html)) {
        const std::string place = file.native() + ':' + std::to_string(tag.line) + ": ";
        const bool isInline = tag.source.address.empty();
        const bool isFile = tag.source.kind == PageUrl::Kind::File;
        const fs::path path = tag.source.kind == PageUrl::Kind::NoFile ? "" : tag.source.path;
        if (tag.type == "importmap") modules.importMap = tag.text;

        // A browser uses the first of two attributes with the same name, so these override the tag's own.
        std::string attributes;
        if (isClassicEngine(path)) {
            if (path.filename() != "limner.js")
                report(place + "limner.js takes the place of " + inQuotes(tag.source.address));
            attributes = R"( src="/limner.js" integrity="")";
        } else if (!upgradeStepFor(path).empty()) {
            attributes = disabled;
        } else if (isMain && isFile && !given.contains(path) && std::ranges::count(engineScripts, path) == 0) {
            report(place + missingScriptMessage(tag.source));
        } else if (isBundled && tag.type == "module" && (isFile || isInline)) {
            attributes =
                modules.entries.empty() ? std::string(" src=\"/") + liveBundle + R"(" integrity="")" : disabled;
            modules.entries.push_back({path, isInline ? tag.text : ""});
        } else if (isFile && isTypeScript(path)) {
            report(place + typeScriptTagMessage(tag.source));
        }
        html.insert(tag.offset + added + std::string_view("<script").size(), attributes);
        added += attributes.size();
    }
}

} // namespace limner
