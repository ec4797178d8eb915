#pragma once

#include "light/outline.hpp"
#include "solid/obstacles.hpp"

#include <span>
#include <vector>

namespace limner {

/// The solids that cast shadows in a frame, in the light map's texels.
class ShadowCasters {
public:
    static constexpr std::size_t maxPieces = 16'384;
    /// The most cells of one map that a frame reads.
    static constexpr double maxCells = 1 << 18;

    struct Query {
        Aabb area;          ///< In the world.
        Transform toTexels; ///< It only scales and moves.
        double behind;
        std::span<const Component* const> carriers; ///< The solids that carry a light, sorted.
    };

    void collect(const World& world, const Query& query);

    std::span<const ConvexPiece> pieces() const { return pieces_; }
    std::span<const ShadowEdge> edges() const { return edges_; }

private:
    void addMaps(const World& world, const Query& query);
    void addComponents(const World& world, const Query& query);
    void add(const Component& solid, const Query& query);
    void add(const ConvexPiece& piece, const Transform& toTexels);
    /// Outlines the pieces added since the last call.
    void finishOutline(const Component* carrier);

    std::vector<Obstacle> found_;
    std::vector<const Component*> carriers_;
    std::size_t outlined_ = 0;
    std::vector<ConvexPiece> pieces_;
    std::vector<ShadowEdge> edges_;
    Outline outline_;
};

} // namespace limner
