#pragma once

#include "light/lamp.hpp"
#include "light/lanes.hpp"
#include "light/outline.hpp"

#include <span>
#include <vector>

namespace limner {

/// Adds lamps to a light map. A lamp is a disc, and each edge darkens a texel by the share of the disc that it hides
/// from there. Shares are computed at an edge's ends, so two edges that meet leave no gap and no overlap.
class LampPainter {
public:
    /// Everything is in texels, whose centres are at whole coordinates. Shadows are cast nearest first, until they
    /// have covered `budget` vectors of texels. Returns false if that left some out.
    bool paint(Bitmap& map, const Lamp& lamp, std::span<const ShadowEdge> edges, int budget);

private:
    /// The columns of a row that the lamp reaches. Like everything below, they are relative to `box_`.
    struct Span {
        float left, right;
    };

    void findSpans();
    void findNearEdges(std::span<const ShadowEdge> edges);
    bool castShadows(std::span<const ShadowEdge> edges, int budget);
    bool isHidden(Point from, Point to) const;
    /// Returns how many vectors it covered.
    int castShadow(Point from, Point to);
    template <bool IsCone>
    void shine(Bitmap& map);

    PixelRect box_;
    Point origin_;
    Lamp lamp_{};
    std::vector<Span> spans_;
    std::vector<std::uint64_t> near_;  // the bits of each edge's squared distance, and then its index
    std::vector<lanes::Floats> shade_; // the share of the lamp that each texel cannot see; all 0 between lamps
};

} // namespace limner
