#include "light/wall_light.hpp"

#include "light/lanes.hpp"

#include <array>
#include <cmath>

namespace limner {
namespace {

using lanes::Pixels;

/// Sets the alpha of each texel in a piece to `passed`: the 256ths of its neighbours' light that it takes. The alpha
/// fades over half a texel outside, so that a piece can move smoothly.
void markSolid(Bitmap& map, const PixelRect& texels, const ConvexPiece& piece, float passed) {
    using lanes::Floats;
    const auto inside = [](Point corner, Point inward) {
        return lanes::LinearLanes(lanes::Linear::through(corner, inward * 2) + 1);
    };
    const auto sideOf = [&](std::size_t i) {
        const Point side = piece.corners[(i + 1) % 4] - piece.corners[i];
        const double length = piece.slanted ? std::sqrt(dot(side, side)) : 0;
        return inside(piece.corners[i], length > linearSlop ? Point{-side.y, side.x} * (1 / length) : Point{});
    };
    std::array sides{sideOf(0), sideOf(1), sideOf(2), sideOf(3)};
    const Floats left = lanes::all(1 - 2 * piece.box.left);
    const Floats right = lanes::all(1 + 2 * piece.box.right);

    for (int y = texels.y; y < texels.y + texels.height; ++y) {
        const Floats row = lanes::all(1 + 2 * std::min({y - piece.box.top, piece.box.bottom - y, 0.0}));
        if (piece.slanted)
            for (lanes::LinearLanes& side : sides) side.startRow(lanes::all(y));
        Pixel* at = map.row(y) + texels.x;
        Floats x = lanes::from(texels.x);
        for (const Pixel* end = at + texels.width; at < end; at += lanes::count, x += lanes::count) {
            Floats cover = lanes::min(row, lanes::min(left + (x + x), right - (x + x)));
            if (piece.slanted)
                for (const lanes::LinearLanes& side : sides) cover = lanes::min(cover, side(x));
            const Pixels alpha = lanes::rounded(lanes::max(cover, Floats{}) * passed) << 24;
            lanes::store(at, lanes::maxOfChannels(lanes::load(at), alpha));
        }
    }
}

/// Gives each texel its share of a neighbour's light, if that is brighter than its own.
[[gnu::always_inline]] inline Pixels takeLight(Pixels own, Pixels neighbour) {
    return lanes::maxOfChannels(own, lanes::WideColors::of(neighbour).scaled(own >> 24).packed());
}

/// Four rows of four texels.
struct Block {
    Pixels a, b, c, d;

    [[gnu::always_inline]] bool hasSolid() const {
        using Halves [[gnu::vector_size(16)]] = std::uint64_t;
        const auto any = lanes::as<Halves>((a | b | c | d) >> 24);
        return (any[0] | any[1]) != 0;
    }
    [[gnu::always_inline]] Block transposed() const {
        const Pixels ab01 = __builtin_shufflevector(a, b, 0, 4, 1, 5), ab23 = __builtin_shufflevector(a, b, 2, 6, 3, 7);
        const Pixels cd01 = __builtin_shufflevector(c, d, 0, 4, 1, 5), cd23 = __builtin_shufflevector(c, d, 2, 6, 3, 7);
        return {__builtin_shufflevector(ab01, cd01, 0, 1, 4, 5), __builtin_shufflevector(ab01, cd01, 2, 3, 6, 7),
                __builtin_shufflevector(ab23, cd23, 0, 1, 4, 5), __builtin_shufflevector(ab23, cd23, 2, 3, 6, 7)};
    }
};

/// Carries light down and then right through the solids, or with a `Step` of -1, up and then left.
template <int Step>
void spread(Bitmap& map) {
    const std::ptrdiff_t stride = std::ptrdiff_t{Step} * map.width;
    const auto carry = [](Pixels from, Pixels& a, Pixels& b, Pixels& c, Pixels& d) {
        a = takeLight(a, from);
        b = takeLight(b, a);
        c = takeLight(c, b);
        d = takeLight(d, c);
    };
    for (int y = 0; y < map.height; y += lanes::count) {
        Pixel* at = Step > 0 ? map.row(y) : map.row(map.height - y) - lanes::count;
        for (int x = 0; x < map.width; x += lanes::count) {
            Pixel* first = at + std::ptrdiff_t{Step} * x;
            Block rows{lanes::load(first), lanes::load(first + stride), lanes::load(first + 2 * stride),
                       lanes::load(first + 3 * stride)};
            if (!rows.hasSolid()) continue;
            carry(y > 0 ? lanes::load(first - stride) : Pixels{}, rows.a, rows.b, rows.c, rows.d);

            const Pixel* side = x == 0 ? nullptr : first + (Step > 0 ? -1 : lanes::count);
            const Pixels beside = side ? Pixels{side[0], side[stride], side[2 * stride], side[3 * stride]} : Pixels{};
            Block columns = rows.transposed();
            if constexpr (Step > 0)
                carry(beside, columns.a, columns.b, columns.c, columns.d);
            else
                carry(beside, columns.d, columns.c, columns.b, columns.a);
            rows = columns.transposed();
            lanes::store(first, rows.a);
            lanes::store(first + stride, rows.b);
            lanes::store(first + 2 * stride, rows.c);
            lanes::store(first + 3 * stride, rows.d);
        }
    }
}

} // namespace

void lightWalls(Bitmap& map, std::span<const ConvexPiece> pieces, double depth) {
    if (pieces.empty() || !(depth > 0)) return;
    const auto passed = static_cast<float>(std::min(256 * std::exp2(-4 / depth), 255.0));
    // Solids seldom overlap. If they cover the map many times over, the rest are left dark.
    auto budget = static_cast<std::int64_t>(16 * map.pixels.size());
    for (const ConvexPiece& piece : pieces) {
        const PixelRect texels = lanes::texelsIn(piece.box.expanded(0.499), map);
        budget -= std::int64_t{texels.width} * texels.height;
        if (budget < 0) break;
        if (!texels.empty()) markSolid(map, texels, piece, passed);
    }
    spread<1>(map);
    spread<-1>(map);
}

} // namespace limner
