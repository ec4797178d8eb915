#pragma once

#include "contents.hpp"

namespace limner::exporting {

/// The <script type="module"> elements of a page.
struct Modules {
    /// Has one or the other.
    struct Entry {
        std::string path{};
        std::string code{};
    };

    std::vector<Entry> entries; ///< In the page's order.
    std::string importMap;
};

/// Its path inside the page. No asset's name starts with a dot.
inline constexpr const char* moduleBundle = ".modules.js";

/// A module inside a page can import nothing by a path, so esbuild makes one of them all, and of what they import.
std::string bundleModules(const Modules& modules, const Order& order, const std::string& encoding);

} // namespace limner::exporting
