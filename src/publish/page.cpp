#include "page.hpp"

#include "html.hpp"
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
        ScriptTag tag{PageUrl(attributeOf(element, "src")), element.start_pos.offset, element.start_pos.line};
        if (element.tag == GUMBO_TAG_SCRIPT && tag.source.kind != PageUrl::Kind::NoFile) tags.push_back(std::move(tag));
        return node.type == GUMBO_NODE_ELEMENT;
    });
    std::ranges::sort(tags, {}, &ScriptTag::offset);
    return tags;
}

std::string_view engineScriptFor(const std::filesystem::path& path) {
    const std::string name = path.filename();
    for (const char* each : {"limner.js", "limner-dev.js", "epic.js", "epic.min.js"})
        if (equalsIgnoreCase(each, name)) return "limner.js";
    return equalsIgnoreCase("limner-net.js", name) ? "limner-net.js" : "";
}

bool isEngineFile(const std::filesystem::path& path) {
    const std::string name = path.filename();
    return !engineScriptFor(path).empty() || std::ranges::count(engineScripts, name) > 0 || name == "limner-dev.mjs";
}

std::string missingScriptMessage(const PageUrl& script) {
    return "the script " + inQuotes(script.address) +
           " is not among the project's files. If git ignores it, or it is in build/, node_modules/ or server/, copy "
           "it into assets/";
}

} // namespace limner
