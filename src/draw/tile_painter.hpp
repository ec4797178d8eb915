#pragma once

#include "image_painter.hpp"
#include "tiles/tile_store.hpp"

#include <array>
#include <vector>

namespace limner {

/// Draws the visible tiles of a layer. Each distinct tile is prepared once a frame, so a cell costs a look-up and a
/// quad.
class TilePainter {
public:
    /// The drawing state for a whole layer.
    struct Brush {
        Transform toPixels;
        Color tint;
        double alpha;
        double ms; ///< The time, for animated tiles.
        bool nearest;
        Blend blend;

        Pixel rgba(Color color) const { return quadColor(multiplied(color, tint), alpha, blend); }
    };

    TilePainter(ImagePainter& images, QuadWriter& writer) : images_(images), writer_(writer) {}

    void paintCells(const TileStore& store, const TileStore::Layer& layer, const Brush& brush);
    void paintLooseTiles(const TileStore& store, const TileStore::Layer& layer, const Brush& brush);
    void paintObject(const TileStore& store, const MapObject& object, const Brush& brush);

private:
    /// A tile that is ready to draw, relative to its cell's corner on screen.
    struct PreparedTile {
        enum class Method : std::uint8_t { Nothing, Copy, Stretch, Box, Ellipse };
        std::uint64_t key = 0; // the id and the pass
        Method method = Method::Nothing;
        Pixel rgba = 0;
        Transform shape;
        Point halfSize;
        AtlasEntry texels;
        QuadWriter::Copy copy{};
    };

    PreparedTile prepare(const TileKind& look, const Transform& shape, const Brush& brush);
    void paint(const PreparedTile& tile, Point corner, bool nearest);
    /// Paints a tile that is in no cell, over a shape of that size in the world.
    void paintShape(const TileKind& look, const Transform& shape, Point size, Brush brush, double alpha);

    ImagePainter& images_;
    QuadWriter& writer_;
    std::array<PreparedTile, 1024> prepared_{};
    std::vector<std::uint32_t> looseInView_;
    std::uint64_t pass_ = 0;
};

/// The visible area, in the coordinates that `toPixels` maps from.
Aabb viewOf(const Transform& toPixels, const QuadWriter& writer);

} // namespace limner
