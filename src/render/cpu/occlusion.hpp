#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace limner {

/// A worker's memory for occlusion culling. See occlusion-inl.hpp.
struct Occlusion {
    /// What is left to draw: some rows of a strip of an image, or a run of whole quads.
    struct Piece {
        enum class Kind : std::uint8_t { Blended, Opaque, Mirrored, Quads };

        /// The offset in the page of the texel that lands on column `x` of the band's top row, which may be above the
        /// image. For quads, the first one's place in the band's list.
        std::int32_t first;
        std::uint32_t rows; ///< A bit for each row of the band. For quads, how many there are.
        std::uint16_t x;
        std::uint16_t page;
        std::uint8_t width;
        Kind kind;
    };

    /// For each column of the band, a bit for each row that an opaque texel covers.
    std::vector<std::uint32_t> covered;
    /// Front to back. When it is full, the quads that remain are drawn whole.
    std::array<Piece, 4096> pieces;
};

} // namespace limner
