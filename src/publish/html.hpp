#pragma once

#include <gumbo.h>

#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace limner {

using ParsedHtml = std::unique_ptr<GumboOutput, void (*)(GumboOutput*)>;

/// Gumbo does not check what malloc() returns, so it is given an allocator that throws.
inline GumboOptions htmlOptions() {
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = [](void*, std::size_t size) { return ::operator new(size); };
    options.deallocator = [](void*, void* block) { ::operator delete(block); };
    options.max_errors = 0;
    return options;
}

/// The tree points into `html`, which is UTF-8 and must outlive it.
inline ParsedHtml parseHtml(std::string_view html) {
    static const GumboOptions options = htmlOptions();
    return {gumbo_parse_with_options(&options, html.data(), html.size()),
            [](GumboOutput* output) { gumbo_destroy_output(&options, output); }};
}

template <class Item>
std::span<Item*> itemsOf(const GumboVector& vector) {
    return {reinterpret_cast<Item**>(vector.data), vector.length};
}

/// Calls `visit` with each element's node, in the document's order. It enters an element if `visit` returns true.
template <class Visit>
void forEachElement(const GumboOutput& page, const Visit& visit) {
    for (std::vector<const GumboNode*> pending{page.root}; !pending.empty();) {
        const GumboNode& node = *pending.back();
        pending.pop_back();
        if ((node.type != GUMBO_NODE_ELEMENT && node.type != GUMBO_NODE_TEMPLATE) || !visit(node)) continue;
        const auto children = itemsOf<GumboNode>(node.v.element.children);
        pending.insert(pending.end(), children.rbegin(), children.rend());
    }
}

/// The text of a <script> or a <style>.
inline std::string_view textIn(const GumboElement& element) {
    for (const GumboNode* child : itemsOf<GumboNode>(element.children))
        if (child->type == GUMBO_NODE_TEXT) return child->v.text.text;
    return "";
}

/// Empty if it is absent.
inline std::string_view attributeOf(const GumboElement& element, const char* name) {
    const GumboAttribute* attribute = gumbo_get_attribute(&element.attributes, name);
    return attribute ? attribute->value : "";
}

} // namespace limner
