#pragma once

#include "request.hpp"

namespace limner::exporting {

/// The <script type="module"> elements of a page.
struct Modules {
    /// Has either a path or inline code.
    struct Entry {
        std::string path{};
        std::string code{};
    };

    std::vector<Entry> entries; ///< In the page's order.
    std::string importMap;
};

/// The bundle's path inside the page. It cannot clash, since no asset's name starts with a dot.
inline constexpr const char* moduleBundle = ".modules.js";

/// Bundles the modules and their imports with esbuild, since an embedded module cannot import by path.
std::string bundleModules(const Modules& modules, const ExportRequest& request, const std::string& encoding);

} // namespace limner::exporting
