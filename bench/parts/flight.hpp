#pragma once

#include "measure.hpp"

#include <limner/limner.hpp>

/// A 1280x720 view, headless on `cpu`, that scrolls across a world and bounces off its edges.
struct Flight {
    static constexpr int width = 1280, height = 720;
    static constexpr int tile = 32; // so that even a small map fills the view

    explicit Flight(limner::Point worldSize);

    /// 256 opaque ones.
    static std::vector<limner::TileKind> tileKinds();
    /// Microseconds a frame.
    double fly(const limner::Update& more = {});

    limner::Display display{{.width = width, .height = height, .headless = true, .seed = 1}};
    limner::Point speed{37.3, 23.1};
};

/// Over a full map of that many cells each way.
struct TileFlight : Flight {
    explicit TileFlight(int cells);

    /// With a tile in view changed in every tick.
    double flyEditing();

    limner::TileMap map;
    double bytes = 0; ///< The map's, with all that drawing it added.
};
