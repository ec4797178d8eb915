#include "light/lamp_painter.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

using lanes::Floats;
using lanes::Linear;
using lanes::LinearLanes;

/// Half the width over which even a hard border is blurred, in texels, so that it moves smoothly across them.
constexpr double borderBlur = 1;

Point unitOf(Point vector) {
    return vector * (1 / std::sqrt(dot(vector, vector)));
}

/// The normal that points out of a solid, from the direction of one of its edges.
Point outwardOf(Point along) {
    return {along.y, -along.x};
}

/// The penumbra that spreads from one end of an edge. `inward / width` goes from -1 to 1 across it.
struct Penumbra {
    Linear inward; ///< The distance from the ray through the corner, towards the edge's shadow.
    Linear spread; ///< Its half width, before blurring. It is negative on the lamp's side of the corner.

    /// `side` is 1 for an edge's start, and -1 for its end.
    Penumbra(const Lamp& lamp, Point corner, double side) {
        const Point ray = corner - lamp.at;
        const double perLength = 1 / std::sqrt(dot(ray, ray));
        inward = Linear::through(corner, outwardOf(ray) * (side * perLength));
        spread = Linear::through(corner, ray * (lamp.softness * perLength * perLength));
    }
    /// Positive in the penumbra and on the shadow's side of it.
    Linear outerBound() const { return inward + spread + borderBlur; }
};

/// Finds the part of each row where three linear functions are all positive.
class RowClipper {
public:
    explicit RowClipper(const std::array<Linear, 3>& bounds) {
        constexpr float far = 1e30F;
        for (int i = 0; const auto& [gradient, offset] : bounds) {
            const bool opens = gradient.x >= 0;
            const double scale = -1 / (opens ? std::max(gradient.x, 1e-9) : std::min(gradient.x, -1e-9));
            perY_[i] = static_cast<float>(gradient.y * scale);
            offset_[i] = static_cast<float>(offset * scale);
            (opens ? notRight_ : notLeft_)[i++] = opens ? far : -far;
        }
    }

    void clip(float y, float& left, float& right) const {
        const Floats crossings = perY_ * y + offset_;
        const Floats lefts = crossings + notLeft_;
        const Floats rights = crossings + notRight_;
        left = std::max({left, lefts[0], lefts[1], lefts[2]});
        right = std::min({right, rights[0], rights[1], rights[2]});
    }

private:
    Floats perY_{}, offset_{}, notLeft_{}, notRight_{};
};

} // namespace

bool LampPainter::paint(Bitmap& map, const Lamp& lamp, std::span<const ShadowEdge> edges, int budget) {
    box_ = lanes::texelsIn(lamp.bounds(), map);
    if (box_.empty()) return true;
    origin_ = {1.0 * box_.x, 1.0 * box_.y};
    lamp_ = lamp;
    lamp_.at = lamp.at - origin_;
    shade_.resize(map.pixels.size() / lanes::count);
    findSpans();

    findNearEdges(lamp.shadows ? edges : edges.first(0));
    const bool complete = castShadows(edges, budget);
    if (lamp.halfCone > 0)
        shine<true>(map);
    else
        shine<false>(map);
    return complete;
}

void LampPainter::findSpans() {
    spans_.resize(box_.height);
    for (int y = 0; y < box_.height; ++y) {
        const double down = y - lamp_.at.y;
        const double half = std::sqrt(std::max(lamp_.radius * lamp_.radius - down * down, 0.0));
        spans_[y] = {static_cast<float>(std::clamp<double>(lamp_.at.x - half, 0, box_.width)),
                     static_cast<float>(std::clamp<double>(lamp_.at.x + half, -1, box_.width - 1))};
    }
}

void LampPainter::findNearEdges(std::span<const ShadowEdge> edges) {
    near_.clear();
    const Point at = lamp_.at + origin_;
    const double reach = lamp_.radius;
    double clearance = lamp_.softness * lamp_.softness;
    for (std::uint32_t index = 0; index < edges.size(); ++index) {
        const ShadowEdge& edge = edges[index];
        const Point from = edge.from - at;
        const Point to = edge.to - at;
        const double gapX = std::max(std::min(from.x, to.x), -std::max(from.x, to.x));
        const double gapY = std::max(std::min(from.y, to.y), -std::max(from.y, to.y));
        if (std::max(gapX, gapY) >= reach || (edge.carrier && edge.carrier == lamp_.carrier)) continue;

        const Point side = to - from;
        const Point nearest = from + side * std::clamp(-dot(from, side) / dot(side, side), 0.0, 1.0);
        const double distance = dot(nearest, nearest);
        clearance = std::min(clearance, distance);
        const bool facesLamp = dot(outwardOf(side), from) <= (lamp_.softness + 0.01) * std::sqrt(dot(side, side));
        if (facesLamp && distance < reach * reach)
            near_.push_back(std::uint64_t{lanes::as<std::uint32_t>(static_cast<float>(distance))} << 32 | index);
    }
    // A lamp that reached into a wall would shine out of the other side.
    lamp_.softness = std::sqrt(clearance);
}

bool LampPainter::castShadows(std::span<const ShadowEdge> edges, int budget) {
    constexpr int edgeCost = 32; // in vectors, like the budget
    const auto end = near_.begin() + std::min<std::ptrdiff_t>(std::ssize(near_), budget / edgeCost);
    std::nth_element(near_.begin(), end, near_.end());
    std::sort(near_.begin(), end);
    auto next = near_.begin();
    for (; next != end && budget > 0; ++next) {
        const ShadowEdge& edge = edges[static_cast<std::uint32_t>(*next)];
        if (!isHidden(edge.from - origin_, edge.to - origin_))
            budget -= castShadow(edge.from - origin_, edge.to - origin_);
    }
    return next == near_.end();
}

// An edge that lies wholly in the umbra of nearer edges adds nothing.
bool LampPainter::isHidden(Point from, Point to) const {
    const Point along = unitOf(to - from);
    const Point toLamp = lamp_.at - from;
    const double height = dot(outwardOf(along), toLamp);
    const double chord = std::sqrt(std::max(lamp_.radius * lamp_.radius - height * height, 0.0));
    const double start = std::max(dot(along, toLamp) - chord, 0.0);
    const double end = std::min(dot(along, toLamp) + chord, dot(along, to - from));
    for (int step = 0;; ++step) {
        const Point at = from + along * std::min(start + step, end) + Point{0.5, 0.5};
        if (!(at.x >= 0 && at.x < box_.width && at.y >= 0 && at.y < box_.height)) return false;
        const int texel = static_cast<int>(at.y) * box_.width + static_cast<int>(at.x);
        if (shade_[texel / lanes::count][texel % lanes::count] < 0.999F) return false;
        if (start + step >= end) return true;
    }
}

int LampPainter::castShadow(Point from, Point to) {
    const Point along = unitOf(to - from);
    const Linear depth = Linear::through(from, -outwardOf(along));
    const double height = dot(outwardOf(along), lamp_.at - from);
    const Point toFrom = from - lamp_.at;
    const Point toTo = to - lamp_.at;
    const double nearest = std::min(dot(toFrom, toFrom), dot(toTo, toTo));
    if (nearest < 1e-9) return 0;

    const Penumbra first(lamp_, from, 1);
    const Penumbra second(lamp_, to, -1);
    std::array<Linear, 3> bounds{depth, first.outerBound(), second.outerBound()};
    // If the edge's line crosses the lamp, an end that points away from the lamp does not bound the shadow.
    const bool fromIsFar = dot(along, toFrom) < 0;
    const bool toIsFar = dot(along, toTo) > 0;
    if (height < -0.01) {
        // Only the lamp's rim sees the edge. The shares hold beyond its near end, and not on the lamp's other side.
        if (height <= -lamp_.softness || (fromIsFar && toIsFar) || nearest < lanes::count * lanes::count) return 0;
        bounds[fromIsFar ? 1 : 2] = fromIsFar ? Linear::through(to, toTo) : Linear::through(from, toFrom);
    } else if (height <= lamp_.softness) {
        if (fromIsFar) bounds[1] = depth;
        if (toIsFar) bounds[2] = depth;
    }

    // A shadow that falls only downwards starts at its edge, and likewise upwards.
    const double rim = lamp_.softness + borderBlur;
    const double high = std::min(from.y, to.y);
    const double low = std::max(from.y, to.y);
    const auto rowAt = [this](double y) { return static_cast<int>(std::clamp<double>(y, 0, box_.height)); };
    const int top = high > lamp_.at.y + rim ? rowAt(high - borderBlur) : 0;
    const int bottom = low < lamp_.at.y - rim ? rowAt(low + borderBlur + 1) : box_.height;

    const RowClipper clipper(bounds);
    LinearLanes behind(depth), inward1(first.inward), inward2(second.inward);
    LinearLanes width1(first.spread + borderBlur), width2(second.spread + borderBlur);
    const Floats least = lanes::all(borderBlur);
    int covered = 0;
    for (int y = top; y < bottom; ++y) {
        auto [left, right] = spans_[y];
        clipper.clip(static_cast<float>(y), left, right);
        if (!(left <= right)) {
            if (covered > 0) break; // the shadow is convex
            continue;
        }
        const Floats row = lanes::all(y);
        behind.startRow(row);
        inward1.startRow(row);
        inward2.startRow(row);
        width1.startRow(row);
        width2.startRow(row);
        const int begin = static_cast<int>(left) / lanes::count;
        const int end = static_cast<int>(right) / lanes::count + 1;
        Floats* shade = &shade_[static_cast<std::size_t>(y) * box_.width / lanes::count];
        Floats x = lanes::from(begin * lanes::count);
        for (int i = begin; i < end; ++i, x += lanes::count) {
            const Floats share = lanes::centeredStep(inward1(x) / lanes::max(width1(x), least)) +
                                 lanes::centeredStep(inward2(x) / lanes::max(width2(x), least));
            shade[i] += lanes::max(share, Floats{}) * lanes::clamp(behind(x), Floats{}, lanes::all(1));
        }
        covered += end - begin;
    }
    return covered + (bottom - top);
}

template <bool IsCone>
void LampPainter::shine(Bitmap& map) {
    const auto color = lanes::WideColors::of(lanes::Pixels{} + bytesOf(lamp_.color));
    const Floats gain = lanes::all(256 * lamp_.intensity);
    const Floats excess = lanes::all(std::max(lamp_.intensity - 1, 0.0));
    LinearLanes across(Linear::through(lamp_.at, {1 / lamp_.radius, 0}));
    across.startRow(Floats{});

    // A cone is symmetric, so both of its borders are one ray, at `border` from its axis.
    const Point border = IsCone ? trig::direction(lamp_.halfCone) : Point{};
    const Floats cos = lanes::all(border.x), sin = lanes::all(border.y);
    const Floats feather = lanes::all(std::min({lamp_.halfCone * 0.4, trig::pi - lamp_.halfCone, 0.25}));
    LinearLanes ahead(Linear::through(lamp_.at, lamp_.direction));
    LinearLanes aside(Linear::through(lamp_.at, outwardOf(lamp_.direction)));

    for (int y = 0; y < box_.height; ++y) {
        const auto [left, right] = spans_[y];
        if (!(left <= right)) continue;
        const Floats down = lanes::all((y - lamp_.at.y) / lamp_.radius);
        ahead.startRow(lanes::all(y));
        aside.startRow(lanes::all(y));
        const int begin = static_cast<int>(left) / lanes::count;
        const int end = static_cast<int>(right) / lanes::count + 1;
        Floats* shade = &shade_[static_cast<std::size_t>(y) * box_.width / lanes::count];
        Pixel* texels = map.row(box_.y + y) + box_.x + static_cast<std::ptrdiff_t>(begin) * lanes::count;
        Floats x = lanes::from(begin * lanes::count);
        for (int i = begin; i < end; ++i, x += lanes::count) {
            // The inverse square law, softened at the centre, and windowed to meet 0 at the radius with no slope. An
            // intensity over 1 is compressed, and not clipped.
            const Floats squared = across(x) * across(x) + down * down;
            const Floats inside = lanes::max(1 - squared, Floats{});
            const Floats window = inside * inside;
            Floats level = gain * window / (1 + squared + excess * window) * lanes::max(1 - shade[i], Floats{});
            if constexpr (IsCone) {
                const Floats out = lanes::max(aside(x), -aside(x));
                const Floats width = lanes::max(ahead(x) * cos + out * sin, Floats{}) * feather + float{borderBlur};
                level *= lanes::centeredStep((ahead(x) * sin - out * cos) / width) + 0.5F;
            }
            shade[i] = level;
        }
        // One loop would be a dependency chain too long for the processor to overlap.
        for (int i = begin; i < end; ++i, texels += lanes::count) {
            lanes::store(texels, lanes::screened(lanes::load(texels), color.scaled(lanes::rounded(shade[i]))));
            shade[i] = Floats{};
        }
    }
}

} // namespace limner
