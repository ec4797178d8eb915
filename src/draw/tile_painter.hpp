#pragma once

#include "image_painter.hpp"
#include "tiles/tile_store.hpp"

#include <array>

namespace limner {

/// Draws the tiles of a layer that are in view. Each distinct tile is worked out once a frame, so a cell costs a
/// look-up and a quad.
class TilePainter {
public:
    /// What applies to a whole layer.
    struct Brush {
        Transform toPixels;
        Color tint;
        double alpha;
        double ms; ///< The time, for animated tiles.
        bool nearest;

        Pixel ink(Color color) const { return inkOf(multiplied(color, tint), alpha, Blend::Normal); }
    };

    TilePainter(ImagePainter& images, QuadWriter& writer) : images_(images), writer_(writer) {}

    void paintCells(const TileStore& store, const TileStore::Layer& layer, const Brush& brush);
    void paintObject(const TileStore& store, const MapObject& object, const Brush& brush);

private:
    /// How to draw one tile, from its cell's corner on screen.
    struct Stamp {
        enum class Way : std::uint8_t { Nothing, Copy, Stretch, Box, Ellipse };
        std::uint64_t key = 0; // the id and the pass
        Way way = Way::Nothing;
        Pixel ink = 0;
        Transform shape;
        Point reach;
        AtlasEntry texels;
        QuadWriter::Copy copy{};
    };

    Stamp stampOf(const TileKind& look, const Transform& shape, const Brush& brush);
    void paint(const Stamp& stamp, Point corner, bool nearest);

    ImagePainter& images_;
    QuadWriter& writer_;
    std::array<Stamp, 1024> stamps_{};
    std::uint64_t pass_ = 0;
};

/// What a frame shows of the world that `toPixels` maps onto it.
Extent viewOf(const Transform& toPixels, const QuadWriter& writer);

} // namespace limner
