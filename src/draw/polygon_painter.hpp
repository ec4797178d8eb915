#pragma once

#include "quad_writer.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace limner {

/// An antialiasing scanline rasteriser for any polygon. It emits runs of pixels of equal coverage, so renderers need no
/// polygon primitive, a translucent polygon has no inner seams, and the cost follows the perimeter.
class PolygonPainter {
public:
    explicit PolygonPainter(QuadWriter& writer) : writer_(writer) {}

    /// Adds a closed outline. An outline with the opposite winding cuts a hole.
    void addOutline(const Transform& toPixels, std::span<const Point> points);
    /// Adds the band of `lineWidth` along a closed outline.
    void addStroke(const Transform& toPixels, std::span<const Point> points, double lineWidth);
    /// Draws the added outlines as one shape, and clears them.
    void paint(Pixel rgba);

private:
    struct Edge {
        Point from, to;
    };

    void addCorner(const Transform& toPixels, Point at, Point before, Point after, double halfWidth);
    bool chooseWindow();
    void accumulate(Edge edge);
    void accumulateRow(int row, double x0, double x1, double rise);
    void deposit(int row, int column, double amount);
    void paintRow(int row, Pixel rgba);

    QuadWriter& writer_;
    std::vector<Edge> edges_; // in the frame's pixels
    PixelRect window_;        // the part of the frame that the edges span
    std::size_t wordsPerRow_ = 0;
    // For each pixel of the window: the change in coverage from the pixel to its left, and a bit that is set if the
    // change may be non-zero. Both are all zeros between shapes.
    std::vector<float> changes_;
    std::vector<std::uint64_t> changed_;
};

} // namespace limner
