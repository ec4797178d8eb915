#pragma once

#include "quad_writer.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace limner {

/// Draws outlines of any shape with smooth edges, as runs of pixels of equal coverage. Renderers need no primitive
/// for them, a translucent one has no seams inside, and the cost follows the perimeter, not the area.
class PolygonPainter {
public:
    explicit PolygonPainter(QuadWriter& writer) : writer_(writer) {}

    /// Adds a closed outline. One that runs the other way round cuts a hole.
    void addOutline(const Transform& toPixels, std::span<const Point> points);
    /// Adds the band of `lineWidth` along a closed outline.
    void addStroke(const Transform& toPixels, std::span<const Point> points, double lineWidth);
    /// Draws all that was added as one shape, and forgets it.
    void paint(Pixel ink);

private:
    struct Edge {
        Point from, to;
    };

    void addCorner(const Transform& toPixels, Point at, Point before, Point after, double halfWidth);
    bool chooseWindow();
    void accumulate(Edge edge);
    void accumulateRow(int row, double x0, double x1, double rise);
    void deposit(int row, int column, double amount);
    void paintRow(int row, Pixel ink);

    QuadWriter& writer_;
    std::vector<Edge> edges_; // in the frame's pixels
    PixelRect window_;        // the part of the frame that they span
    std::size_t wordsPerRow_ = 0;
    // For each pixel of the window, how its coverage differs from the one to its left, and a bit if it may.
    // Both are all zeros between shapes.
    std::vector<float> changes_;
    std::vector<std::uint64_t> changed_;
};

} // namespace limner
