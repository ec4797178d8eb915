#pragma once

#include "files.hpp"
#include "project/project.hpp"

#include <vector>

namespace limner::exporting {

/// What every kind of export is made from.
struct Order {
    const Project& project;
    std::vector<fs::path> assets;
    std::vector<fs::path> serverAssets; ///< With those that only the game's own server names.
    std::string name;                   ///< For the zip and the program.
    std::string server;                 ///< The ws: or wss: address of the game's server, if the author has named one.
    fs::path share;                     ///< Limner's installed files.
};

/// What an export holds, to tell its author.
struct Contents {
    struct Item {
        std::string name;
        std::uintmax_t size = 0;
        int depth = 0; ///< 1 for what is inside the item above.
    };

    std::vector<Item> items;
    std::vector<std::string> notes; ///< What the author should know, or mend.
    std::string needs;              ///< Of the machine that is to run a program.
};

} // namespace limner::exporting
