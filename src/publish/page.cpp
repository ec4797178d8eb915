#include "page.hpp"

#include "encoding.hpp"
#include "html.hpp"
#include "listing.hpp"
#include "native/url.hpp"
#include "strings.hpp"

#include <algorithm>

namespace limner {

PageUrl::PageUrl(std::string_view written) : address(trimmed(written)) {
    std::string bare = address.substr(0, address.find_first_of("?#"));
    std::ranges::replace(bare, '\\', '/');
    const auto hasScheme = [scheme = bare.substr(0, bare.find(':') + 1)](auto name) {
        return equalsIgnoreCase(name, scheme);
    };
    if (bare.empty() || hasScheme("data:") || hasScheme("blob:") || hasScheme("about:")) kind = Kind::NoFile;
    if (bare.starts_with("//") || hasScheme("http:") || hasScheme("https:")) kind = Kind::Internet;
    path = std::filesystem::path(net::percentDecoded(bare).value_or(bare)).relative_path().lexically_normal();
}

std::vector<ScriptTag> scriptTagsIn(std::string_view html) {
    std::vector<ScriptTag> tags;
    forEachElement(*parseHtml(html), [&](const GumboNode& node) {
        const GumboElement& element = node.v.element;
        if (element.tag == GUMBO_TAG_SCRIPT)
            tags.push_back({PageUrl(attributeOf(element, "src")), lowered(trimmed(attributeOf(element, "type"))),
                            std::string(textIn(element)), element.start_pos.offset, element.start_pos.line});
        return node.type == GUMBO_NODE_ELEMENT;
    });
    std::ranges::sort(tags, {}, &ScriptTag::offset);
    return tags;
}

bool isClassicEngine(const std::filesystem::path& path) {
    return std::ranges::any_of(std::array{"limner.js", "limner-dev.js", "epic.js", "epic.min.js"},
                               [name = path.filename().native()](auto each) { return equalsIgnoreCase(each, name); });
}

bool isEngineFile(const std::filesystem::path& path) {
    return isClassicEngine(path) || std::ranges::count(engineScripts, path.filename().native()) > 0;
}

std::string_view upgradeStepFor(const std::filesystem::path& path) {
    const std::string name = lowered(path.filename().native());
    if (name == "limner-net.js") return "limner.js now has multiplayer. Remove that <script> tag";
    if (name == "limner-net.mjs")
        return "limner.mjs now has multiplayer. Import Limner from it, and call Limner.join() and Limner.rooms()";
    if (name == "limner-dev.mjs") return "limner.mjs now has the tools. Import that instead";
    return "";
}

std::string missingScriptMessage(const PageUrl& script) {
    return "the script " + inQuotes(script.address) +
           " is not among the project's files. If git ignores it, or it is in build/, node_modules/ or server/, copy "
           "it into assets/";
}

std::string typeScriptTagMessage(const PageUrl& script) {
    return "the script " + inQuotes(script.address) +
           R"( is TypeScript, so it needs a <script type="module"> in index.html)";
}

bool isTypeScript(const std::filesystem::path& file) {
    return hasExtension(file, {".ts", ".mts"});
}

bool isTypeScriptSource(const std::filesystem::path& file) {
    return isTypeScript(file) && !isWithin(file, "assets");
}

} // namespace limner
