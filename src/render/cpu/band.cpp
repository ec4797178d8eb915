#include "cpu/band.hpp"

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/band.cpp"
#include <hwy/foreach_target.h> // compiles this file again for each instruction set

#include <hwy/highway.h>

#include "cpu/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {
namespace {

constexpr Pixel white = ~Pixel{0};

HWY_INLINE Floats all(float value) {
    return hn::Set(asFloats, value);
}

/// Blends `source(x, y)` over a box. Column by column, so the inner loop has one trip count and one mask.
template <class Source>
HWY_INLINE void blendBox(const Band& band, Run columns, Run rows, Source source) {
    const std::ptrdiff_t stride = band.stride;
    for (int x = columns.first; x < columns.last; x += lanes) {
        const Pixels mask = firstOf(hn::Set(asPixels, white), columns.last - x);
        Pixel* to = band.row(rows.first) + x;
        for (int y = rows.first; y < rows.last; ++y, to += stride) blend(hn::And(source(x, y), mask), to);
    }
}

void drawFill(const Quad& quad, const Band& band, Run columns, Run rows) {
    const Pixels color = hn::Set(asPixels, quad.color);
    const int whole = quad.color >> 24 == 255 ? (columns.last - columns.first) / lanes * lanes : 0;
    for (int y = rows.first; y < rows.last && whole > 0; ++y) {
        Pixel* to = band.row(y) + columns.first;
        for (int x = 0; x < whole; x += lanes) hn::StoreU(color, asPixels, to + x);
    }
    blendBox(band, {columns.first + whole, columns.last}, rows, [&](int, int) HWY_ATTR { return color; });
}

void drawCopy(const Quad& quad, const AtlasPage& page, const Band& band, Run columns, Run rows) {
    // The pixel that the first texel lands on, and which way the others lie from it.
    const int firstX = static_cast<int>(quad.x - quad.ux) - (quad.ux < 0 ? 1 : 0);
    const int firstY = static_cast<int>(quad.y - quad.vy) - (quad.vy < 0 ? 1 : 0);
    const std::ptrdiff_t stride = quad.vy < 0 ? -page.stride() : page.stride();
    const Pixel* texels = page.texel(quad.source[0], quad.source[1]);
    const Wide tint = widened(hn::Set(asPixels, quad.color));

    const auto draw = [&](auto load) HWY_ATTR {
        if (quad.color == white) return blendBox(band, columns, rows, load);
        blendBox(band, columns, rows,
                 [&](int x, int y) HWY_ATTR { return narrowed(times(widened(load(x, y)), tint)); });
    };
    if (quad.ux > 0)
        return draw([=](int x, int y)
                        HWY_ATTR { return hn::LoadU(asPixels, texels + ((y - firstY) * stride + x - firstX)); });
    draw([=](int x, int y) HWY_ATTR {
        return hn::Reverse(asPixels, hn::LoadU(asPixels, texels + ((y - firstY) * stride + firstX - x - (lanes - 1))));
    });
}

/// Reads a quad's texels at any place, never straying outside them.
class Sampler {
public:
    HWY_INLINE Sampler(const Quad& quad, const AtlasPage& page)
        : texels_(page.texel(quad.source[0], quad.source[1])), stride_(page.stride()), nearest_(quad.nearest),
          across_(quad.source[2], quad.nearest), down_(quad.source[3], quad.nearest) {}

    /// Texel coordinates, in 256ths, of places that run from -1 to 1 over the quad.
    HWY_INLINE Ints column(Floats s) const { return across_.at(s); }
    HWY_INLINE Ints row(Floats t) const { return down_.at(t); }

    HWY_INLINE Wide at(Ints column, Ints row) const {
        const Ints index =
            hn::Add(hn::Mul(hn::ShiftRight<8>(row), hn::Set(asInts, stride_)), hn::ShiftRight<8>(column));
        const auto texels = [&](int offset)
                                HWY_ATTR { return widened(hn::GatherIndex(asPixels, texels_ + offset, index)); };
        if (nearest_) return texels(0);
        const Words rightward = spread<0>(column);
        return mixed(mixed(texels(0), texels(1), rightward), mixed(texels(stride_), texels(stride_ + 1), rightward),
                     spread<0>(row));
    }

private:
    struct Axis {
        HWY_INLINE Axis(int texels, bool nearest)
            : scale(all(128.0F * static_cast<float>(texels))),
              offset(hn::Add(scale, all(nearest ? 256 * nearestBias : 0.5F - 128))),
              last(hn::Set(asInts, 256 * (texels - 1))) {}

        HWY_INLINE Ints at(Floats place) const {
            const Ints fixed = hn::ConvertTo(asInts, hn::Add(hn::Mul(place, scale), offset));
            return hn::Min(hn::Max(fixed, hn::Zero(asInts)), last);
        }

        Floats scale, offset;
        Ints last;
    };

    const Pixel* texels_;
    int stride_;
    bool nearest_;
    Axis across_, down_;
};

void drawStretch(const Quad& quad, const AtlasPage& page, const Band& band, Run columns, Run rows) {
    const Sampler sampler(quad, page);
    const Wide tint = widened(hn::Set(asPixels, quad.color));
    const bool tinted = quad.color != white;
    blendBox(band, columns, rows, [&](int x, int y) HWY_ATTR {
        const Wide texels = sampler.at(sampler.column(hn::Mul(centersFrom(x, quad.x), all(1 / quad.ux))),
                                       sampler.row(all((static_cast<float>(y) + 0.5F - quad.y) / quad.vy)));
        return narrowed(tinted ? times(texels, tint) : texels);
    });
}

/// One of a smooth quad's two coordinates, which runs from -1 at one side to 1 at the opposite side.
struct Coordinate {
    HWY_INLINE Coordinate(float perX, float perY)
        : perX(perX), perY(perY), halfWidth(1 / std::sqrt(perX * perX + perY * perY)) {}

    /// How much of a pixel lies between the two sides.
    HWY_INLINE Floats coverage(Floats value) const {
        const Floats inside = hn::Sub(all(halfWidth + 0.5F), hn::Mul(hn::Abs(value), all(halfWidth)));
        return hn::Min(hn::Max(inside, hn::Zero(asFloats)), all(std::min(2 * halfWidth, 1.0F)));
    }

    float perX, perY; // its change from one pixel to the next
    float halfWidth;  // in pixels
};

/// Blends `shade(s, t, coverage)` over the pixels that a smooth quad touches, a row's run at a time.
template <class Shade>
HWY_INLINE void blendSmooth(const Quad& quad, const Band& band, Run columns, Run rows, Shade shade) {
    const float inverse = 1 / (quad.ux * quad.vy - quad.uy * quad.vx);
    const Coordinate s(quad.vy * inverse, -quad.vx * inverse);
    const Coordinate t(-quad.uy * inverse, quad.ux * inverse);

    // In each row, a coordinate allows the pixels within `reach` of a middle that slides with the row.
    struct Strip {
        float slide, reach;
    };
    const auto stripOf = [](const Coordinate& c) {
        if (std::abs(c.perX) * c.halfWidth < 1e-3F) return Strip{0, 4 * Quad::maxReach};
        return Strip{-c.perY / c.perX, (1 + 0.5F / c.halfWidth) / std::abs(c.perX)};
    };
    const Strip sStrip = stripOf(s);
    const Strip tStrip = stripOf(t);

    for (int y = rows.first; y < rows.last; ++y) {
        const float dy = static_cast<float>(y) + 0.5F - quad.y;
        Run run = pixelsWithin(quad.x + sStrip.slide * dy, sStrip.reach, columns.first, columns.last);
        run = pixelsWithin(quad.x + tStrip.slide * dy, tStrip.reach, run.first, run.last);
        Pixel* to = band.row(y);
        for (int x = run.first; x < run.last; x += lanes) {
            const Floats dx = centersFrom(x, quad.x);
            const Floats sHere = hn::Add(hn::Mul(dx, all(s.perX)), all(dy * s.perY));
            const Floats tHere = hn::Add(hn::Mul(dx, all(t.perX)), all(dy * t.perY));
            const Wide color = shade(sHere, tHere, hn::Mul(s.coverage(sHere), t.coverage(tHere)), s, t);
            blend(firstOf(narrowed(color), run.last - x), to + x);
        }
    }
}

void drawImage(const Quad& quad, const AtlasPage& page, const Band& band, Run columns, Run rows) {
    const Sampler sampler(quad, page);
    const Wide tint = widened(hn::Set(asPixels, quad.color));
    const bool tinted = quad.color != white;
    blendSmooth(quad, band, columns, rows, [&](Floats s, Floats t, Floats coverage, auto&, auto&) HWY_ATTR {
        const Wide texels = sampler.at(sampler.column(s), sampler.row(t));
        return covering(tinted ? times(texels, tint) : texels, coverage);
    });
}

void drawBox(const Quad& quad, const Band& band, Run columns, Run rows) {
    const Wide color = widened(hn::Set(asPixels, quad.color));
    blendSmooth(quad, band, columns, rows,
                [&](Floats, Floats, Floats coverage, auto&, auto&) HWY_ATTR { return covering(color, coverage); });
}

void drawEllipse(const Quad& quad, const Band& band, Run columns, Run rows) {
    const Wide color = widened(hn::Set(asPixels, quad.color));
    const float hole = quad.source[0] > 0 ? static_cast<float>(quad.source[0]) / 65535 : -1e6F;
    const auto shade = [&](Floats s, Floats t, Floats boxCoverage, const Coordinate& sAxis,
                           const Coordinate& tAxis) HWY_ATTR {
        // The distance to the rim is the radius still to go, over how fast the radius grows from pixel to pixel.
        const auto squared = [](Floats a, Floats b) HWY_ATTR { return hn::Add(hn::Mul(a, a), hn::Mul(b, b)); };
        s = hn::Add(s, all(1e-6F)); // the very centre has no direction
        const Floats radius = hn::Sqrt(squared(s, t));
        const Floats growth = hn::Sqrt(squared(hn::Add(hn::Mul(s, all(sAxis.perX)), hn::Mul(t, all(tAxis.perX))),
                                               hn::Add(hn::Mul(s, all(sAxis.perY)), hn::Mul(t, all(tAxis.perY)))));
        const Floats pixelsPerRadius = hn::Div(radius, hn::Max(growth, all(1e-20F)));
        const auto inside = [&](float rim) HWY_ATTR {
            const Floats depth = hn::Add(hn::Mul(hn::Sub(all(rim), radius), pixelsPerRadius), all(0.5F));
            return hn::Min(hn::Max(depth, hn::Zero(asFloats)), all(1));
        };
        return covering(color, hn::Min(hn::Sub(inside(1), inside(hole)), boxCoverage));
    };
    blendSmooth(quad, band, columns, rows, shade);
}

void copyOut(const Band& band, const Surface& target) {
    alignas(16) static constexpr std::array<std::uint32_t, 4> swap{0x03000102, 0x07040506, 0x0b08090a, 0x0f0c0d0e};
    const Pixels order = hn::LoadDup128(asPixels, swap.data());
    for (int y = band.top; y < band.bottom; ++y) {
        Pixel* row = band.row(y);
        for (int x = 0; x < band.width && target.blueFirst; x += lanes)
            hn::StoreU(hn::TableLookupBytes(hn::LoadU(asPixels, row + x), order), asPixels, row + x);
        std::memcpy(target.pixels + y * target.stride, row, band.width * sizeof(Pixel));
    }
}

} // namespace

void drawBandWith(const DrawList& list, std::span<const std::uint32_t> indices, const Band& band,
                  const Surface& target) {
    drawFill({.color = list.background}, band, {0, band.width}, {band.top, band.bottom});
    const std::vector<AtlasPage>& pages = list.atlas.pages();
    for (const std::uint32_t index : indices) {
        const Quad& quad = list.quads[index];
        const Run columns = columnsOf(quad, band.width);
        const Run rows = rowsOf(quad, band.top, band.bottom);
        switch (quad.primitive) {
        case Primitive::Fill: drawFill(quad, band, columns, rows); break;
        case Primitive::Copy: drawCopy(quad, pages[quad.page], band, columns, rows); break;
        case Primitive::Stretch: drawStretch(quad, pages[quad.page], band, columns, rows); break;
        case Primitive::Image: drawImage(quad, pages[quad.page], band, columns, rows); break;
        case Primitive::Box: drawBox(quad, band, columns, rows); break;
        case Primitive::Ellipse: drawEllipse(quad, band, columns, rows); break;
        }
    }
    copyOut(band, target);
}

} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace limner {

HWY_EXPORT(drawBandWith);

void drawBand(const DrawList& list, std::span<const std::uint32_t> indices, const Band& band, const Surface& target) {
    HWY_DYNAMIC_DISPATCH(drawBandWith)(list, indices, band, target);
}

} // namespace limner
#endif
