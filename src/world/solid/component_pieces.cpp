#include "solid/component_pieces.hpp"

#include "solid/decomposition.hpp"

namespace limner {

ConvexPiece unitPiece(Solid solid) {
    return ConvexPiece::of(
        {{{-1, solid == Solid::SlopeRight ? 1.0 : -1.0}, {1, solid == Solid::SlopeLeft ? 1.0 : -1.0}, {1, 1}, {-1, 1}}},
        solid == Solid::OneWay);
}

std::span<const ConvexPiece> unitEllipsePieces() {
    static const std::vector<ConvexPiece> pieces = [] {
        std::vector<ConvexPiece> all;
        decompose(unitEllipse(), true, false, all, unitEllipse().size());
        return all;
    }();
    return pieces;
}

} // namespace limner
