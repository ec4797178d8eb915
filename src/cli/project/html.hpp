#pragma once

#include <gumbo.h>

#include <memory>
#include <span>
#include <string_view>

namespace limner {

using ParsedHtml = std::unique_ptr<GumboOutput, void (*)(GumboOutput*)>;

/// The tree points into `html`, which is UTF-8 and must outlive it.
inline ParsedHtml parseHtml(std::string_view html) {
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    return {gumbo_parse_with_options(&options, html.data(), html.size()),
            [](GumboOutput* output) { gumbo_destroy_output(&kGumboDefaultOptions, output); }};
}

template <class Item>
std::span<Item*> itemsOf(const GumboVector& vector) {
    return {reinterpret_cast<Item**>(vector.data), vector.length};
}

} // namespace limner
