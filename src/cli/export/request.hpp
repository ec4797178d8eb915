#pragma once

#include "files.hpp"
#include "project/project.hpp"

#include <vector>

namespace limner::exporting {

/// The inputs of an export.
struct ExportRequest {
    const Project& project;
    std::vector<fs::path> assets;
    std::vector<fs::path> serverAssets; ///< Also has the files that only the game's own server names.
    std::string name;                   ///< For the zip and the program.
    std::string server;                 ///< The ws: or wss: address of the game's server, if the author has named one.
    fs::path share;                     ///< Limner's installed files.
    bool isMultiplayer = false;
};

/// What an export contains, for the summary that is printed.
struct ExportSummary {
    struct Item {
        std::string name;
        std::uintmax_t size = 0;
        int depth = 0; ///< 1 for a part of the item above.
    };

    std::vector<Item> items;
    std::vector<std::string> warnings;
    std::string requirements; ///< What a machine needs to run the exported program.
};

} // namespace limner::exporting
