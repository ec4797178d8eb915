#pragma once

#include "formats.hpp"

#include <memory>
#include <vector>

namespace limner {

/// Keeps a world's maps in step with their files, and with the tilesets and images that those name.
class LiveMaps {
public:
    /// For a map that was just read from `path`. `files` must measure an image as it is at the time.
    void watch(World& world, TileMap& map, std::string_view path, Files files);

private:
    struct Watch;

    std::vector<std::shared_ptr<Watch>> watches_;
    std::uint32_t lastId_ = 0;
};

} // namespace limner
