#pragma once

#include "solid/convex_piece.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace limner {

/// A side of a solid, in texels. Sides run clockwise, so the solid is on the right.
struct ShadowEdge {
    Point from;
    Point to;
    const Component* carrier = nullptr; ///< The solid, if it carries a light.
};

/// Finds the outline of a set of convex pieces: drops the sides that two pieces share, and joins those in one row or
/// column. A seam that was left in would be counted twice in a penumbra.
class Outline {
public:
    void add(const ConvexPiece& piece);
    /// Appends the outline of the pieces added since the last call.
    void finish(std::vector<ShadowEdge>& edges, const Component* carrier);

private:
    struct SlantedSide {
        std::array<double, 4> ends; // the lesser end first
        bool reversed;
    };

    void addSide(Point from, Point to);
    void sweep(bool vertical);
    void cancelSlantedPairs();
    void sealInnerCorners();

    std::array<std::vector<std::uint64_t>, 2> events_; // the ends of the horizontal sides, and of the vertical ones
    std::vector<SlantedSide> slanted_;
    std::vector<ShadowEdge> edges_;
    std::vector<std::uint32_t> byStart_; // a hash table of indices into edges_
    std::vector<std::uint8_t> innerEnds_;
};

} // namespace limner
