#include "project_id.hpp"

#include "encoding.hpp"
#include "hash.hpp"
#include "html.hpp"
#include "listing.hpp"

#include <algorithm>

namespace limner {

std::string readProjectId(const std::filesystem::path& folder) try {
    const std::uint64_t size = os::stampOf(folder / projectIdFile).size;
    if (size == 0 || size > 200) return "";
    const std::string id(trimmed(textOf(folder / projectIdFile, "utf-8")));
    const auto fits = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
    return std::ranges::all_of(id, fits) ? id : "";
} catch (const Error&) {
    return "";
}

std::string idOfPage(const std::filesystem::path& root, const std::filesystem::path& page) {
    std::filesystem::path game; // the nearest folder with an index.html, below the project's
    for (std::filesystem::path folder = page; !folder.empty();) {
        folder = folder.parent_path();
        if (isExportedSite(root / folder)) break;
        if (const std::string id = readProjectId(root / folder); !id.empty())
            return game.empty() ? id : id + '-' + digestOfPath(folder.empty() ? game : game.lexically_relative(folder));
        if (game.empty() && os::stampOf(root / folder / "index.html") != os::FileStamp()) game = folder;
    }
    return "";
}

std::string digestOfPath(const std::filesystem::path& path) {
    std::uint64_t hash = 0;
    for (const char c : (path / "").lexically_normal().generic_string())
        hash = hashWith(hash, static_cast<unsigned char>(c));
    return std::to_string(hash);
}

std::string withMeta(std::string html, const std::string& name, const std::string& content) {
    if (content.empty()) return html;
    // At the start of the <head>, or else before the first tag that implies one.
    std::size_t place = html.size();
    bool hasOne = false;
    forEachElement(*parseHtml(html), [&](const GumboNode& node) {
        const GumboElement& element = node.v.element;
        const std::size_t length = element.original_tag.length;
        hasOne |= element.tag == GUMBO_TAG_META && attributeOf(element, "name") == name;
        if (length > 0 && element.tag != GUMBO_TAG_HTML)
            place = std::min(place, element.start_pos.offset + (element.tag == GUMBO_TAG_HEAD ? length : 0));
        return node.type == GUMBO_NODE_ELEMENT;
    });
    if (!hasOne) html.insert(place, "<meta name=\"" + name + "\" content=\"" + content + "\">");
    return html;
}

} // namespace limner
