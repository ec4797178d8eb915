#include "solid/component_pieces.hpp"

namespace limner {

Piece unitPiece(Solid solid) {
    return Piece::of(
        {{{-1, solid == Solid::SlopeRight ? 1.0 : -1.0}, {1, solid == Solid::SlopeLeft ? 1.0 : -1.0}, {1, 1}, {-1, 1}}},
        solid == Solid::OneWay);
}

std::span<const Piece> unitEllipsePieces() {
    static const std::vector<Piece> pieces = [] {
        std::vector<Piece> all;
        cutIntoPieces(unitEllipse(), true, false, all, unitEllipse().size());
        return all;
    }();
    return pieces;
}

} // namespace limner
