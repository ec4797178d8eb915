#pragma once

#include "formats.hpp"
#include "strings.hpp"
#include "support/common.hpp"

#include <map>

namespace limner {

/// Files in memory, for the readers of maps and sheets.
struct InMemory : testing::Test {
    Files files() {
        return {[this](const std::string& path) {
                    if (!folder.contains(path)) throw Error("there is no such file");
                    return folder[path];
                },
                [this](const Image&) { return imageSize; }};
    }
    TileMap loadMap(const std::string& text) {
        folder["game/maps/a.tmx"] = text;
        return readTileMap(world, MapPath("game/maps/a.tmx"), files());
    }
    static std::string errorOf(const std::function<void()>& read) {
        try {
            read();
        } catch (const Error& error) {
            return error.what();
        }
        return "no error";
    }

    World world;
    std::optional<Point> imageSize = Point{64, 32};
    std::map<std::string, std::string> folder;
};

} // namespace limner
