#include "project_id.hpp"

#include "encoding.hpp"
#include "html.hpp"
#include "listing.hpp"

#include <algorithm>

namespace limner {

std::string readProjectId(const std::filesystem::path& folder) try {
    const std::uint64_t size = stampOf(folder / projectIdFile).size;
    if (size == 0 || size > 200) return "";
    const std::string id(trimmed(textOf(folder / projectIdFile, "utf-8")));
    const auto fits = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
    return std::ranges::all_of(id, fits) ? id : "";
} catch (const Error&) {
    return "";
}

std::string withProjectId(std::string html, const std::string& id) {
    if (id.empty()) return html;
    // At the start of the <head>, or else before the first tag that implies one.
    std::size_t place = html.size();
    bool hasOne = false;
    forEachElement(*parseHtml(html), [&](const GumboNode& node) {
        const GumboElement& element = node.v.element;
        const std::size_t length = element.original_tag.length;
        hasOne |= element.tag == GUMBO_TAG_META && attributeOf(element, "name") == "limner-id";
        if (length > 0 && element.tag != GUMBO_TAG_HTML)
            place = std::min(place, element.start_pos.offset + (element.tag == GUMBO_TAG_HEAD ? length : 0));
        return node.type == GUMBO_NODE_ELEMENT;
    });
    if (!hasOne) html.insert(place, R"(<meta name="limner-id" content=")" + id + "\">");
    return html;
}

} // namespace limner
