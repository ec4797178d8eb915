#include "light_map.hpp"

#include "light/wall_light.hpp"
#include "noise.hpp"
#include "saturated.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

constexpr Color defaultAmbient{34, 36, 58};

/// How many texels a view has at a resolution of 1, unless they would be under two pixels wide.
constexpr double texelsInView = 320 * 180;
/// How many texels all the lamps together may cover, at a resolution of 1. With more, the texels are made larger.
constexpr double lampTexelBudget = 32 * texelsInView;
/// How many vectors all the shadows together may cover, for each of the map's texels.
constexpr double shadowBudget = 32;
/// How many pairs of a lamp and an edge a frame may test.
constexpr std::size_t pairBudget = 1 << 21;
/// The most texels that light reaches into a wall, at a resolution of 1. The map has a margin of that depth.
constexpr double maxWallTexels = 32;
/// Beyond this, doubles cannot tell one texel from the next.
constexpr double farthestInWorld = 1e12;

double resolutionOf(const World& world) {
    return limited(world.lighting.resolution, 0.25, 4);
}

/// The nearest of 1, 1.5, 2, 3, 4, 6 and so on, so that the texels stay in place through most of a zoom.
double roundedTexelSize(double size) {
    int exponent = 0;
    const double fraction = std::frexp(size, &exponent);
    return std::ldexp(std::round(fraction * 4) / 4, exponent);
}

/// How far a flame has sunk at a time, from 0 to 1.
double flameDip(std::uint64_t serial, double seconds) {
    const double time = seconds + static_cast<double>(serial) * 0.37;
    return 0.6 * valueNoise(2 * serial, time * 5) + 0.4 * valueNoise(2 * serial + 1, time * 13);
}

} // namespace

bool LightMap::isNeeded(const World& world) {
    const std::optional<Color>& ambient = world.lighting.ambient;
    return ambient ? *ambient != Color::white() : world.internals().lights.anyShown();
}

void LightMap::compute(const World& world, const Transform& worldToPixels, int width, int height, double behind) {
    const Rect pixels{0, 0, 1.0 * width, 1.0 * height};
    const Aabb view = Aabb::of(boxTransform(worldToPixels.inverse(), pixels));
    const double resolution = resolutionOf(world);
    const double longerSide = std::max(view.rect().width, view.rect().height);
    const double wallDepth = std::min(limited(world.lighting.wallDepth, 0, 1024), longerSide / 2);
    const double texelPixels = std::max(std::sqrt(pixels.width * pixels.height / texelsInView), 2.0);
    const double wanted = std::max({texelPixels / std::sqrt(std::abs(worldToPixels.determinant())), longerSide / 480,
                                    wallDepth / maxWallTexels}) /
                          resolution;

    lamps_.clear();
    const bool isUsable = !view.empty() && wanted > 1e-6 && wanted < farthestInWorld &&
                          Aabb::around({}, {farthestInWorld, farthestInWorld}).contains(view);
    if (isUsable) collectLamps(world, view.expanded(wallDepth + 2 * wanted), behind);
    if (lamps_.empty()) {
        layOut({0, 0, 0, 0}, 1, 0);
        shape_ = boxTransform({}, pixels);
        return addAmbient(world);
    }

    const double texelSize = roundedTexelSize(coarsenedForLamps(wanted * resolution, view) / resolution);
    const Rect area = layOut(view, texelSize, wallDepth);
    shape_ = boxTransform(worldToPixels, area);
    const Transform toTexels{
        {1 / texelSize, 0}, {0, 1 / texelSize}, Point{area.x, area.y} * (-1 / texelSize) - Point{0.5, 0.5}};
    collectCasters(world, Aabb::of(area), toTexels, behind);
    paintLamps(toTexels);
    lightWalls(bitmap_, casters_.pieces(), wallDepth / texelSize);
    addAmbient(world);
}

void LightMap::collectLamps(const World& world, const Aabb& area, double behind) {
    const double seconds = (static_cast<double>(world.frameNo()) - behind) * world.deltaTime();
    int shadowed = 0;
    bool tooMany = false;
    world.internals().lights.forEachShown([&](const Light& light, std::uint32_t serial) {
        if (light.hidden || !(light.radius > 0 && light.alpha > 0)) return;
        const auto [at, direction] = Lights::poseOf(light, behind);
        const double radius = std::min(light.radius, farthestInWorld);
        if (!Aabb::around(at, {radius, radius}).touches(area)) return;
        tooMany = std::ssize(lamps_) == Light::maxInView;
        if (tooMany) return;

        const double dip = light.flicker > 0 ? std::min(light.flicker, 1.0) * flameDip(serial, seconds) : 0;
        const bool isCone = light.cone > 0 && light.cone < 2 * trig::pi && std::isfinite(dot(direction, direction));
        lamps_.push_back({.at = at,
                          .radius = radius * (1 - dip / 4),
                          .softness = limited(light.softness, 0, radius),
                          .direction = isCone ? direction : Point{1, 0},
                          .halfCone = isCone ? light.cone / 2 : 0,
                          .intensity = std::min(light.alpha, 256.0F) * (1 - dip) * light.color.a / 255,
                          .color = light.color,
                          .shadows = light.shadows && ++shadowed <= Light::maxShadowedInView,
                          .carrier = light.carrier()});
    });
    if (tooMany) report("some lights do not shine: over 4,096 are in view");
    if (shadowed > Light::maxShadowedInView)
        report("some lights cast no shadows: over 256 with shadows are in view. Clear `shadows` on the small ones");
}

double LightMap::coarsenedForLamps(double texelSize, const Aabb& view) const {
    double covered = 0;
    for (const Lamp& lamp : lamps_)
        if (const Aabb part = lamp.bounds() & view; !part.empty()) covered += part.rect().width * part.rect().height;
    return std::max(texelSize, std::sqrt(covered / lampTexelBudget));
}

Rect LightMap::layOut(const Aabb& view, double texelSize, double margin) {
    // The size does not depend on where the view is. One more texel on each side is for filtering.
    const double border = std::ceil(margin / texelSize) + 1;
    const auto texelsFor = [&](double length) {
        return (static_cast<int>(length / texelSize + 2 * border + 1.999) + lanes::count - 1) & -lanes::count;
    };
    bitmap_.width = texelsFor(view.rect().width);
    bitmap_.height = texelsFor(view.rect().height);
    bitmap_.pixels.assign(static_cast<std::size_t>(bitmap_.width) * bitmap_.height, 0);
    return {(std::floor(view.left / texelSize) - border) * texelSize,
            (std::floor(view.top / texelSize) - border) * texelSize, bitmap_.width * texelSize,
            bitmap_.height * texelSize};
}

void LightMap::collectCasters(const World& world, const Aabb& area, const Transform& toTexels, double behind) {
    // Only what lies between a lamp and the map can cast a shadow on the map.
    Aabb between;
    carriers_.clear();
    for (const Lamp& lamp : lamps_) {
        if (!lamp.shadows) continue;
        between = between | (lamp.bounds() & (area | Aabb::around(lamp.at).expanded(lamp.softness)));
        if (lamp.carrier && lamp.carrier->solid != Solid::No) carriers_.push_back(lamp.carrier);
    }
    std::sort(carriers_.begin(), carriers_.end(), std::less());
    const double reach = 2 * std::max(area.rect().width, area.rect().height);
    casters_.collect(world, {between & area.expanded(reach), toTexels, behind, carriers_});
}

void LightMap::paintLamps(const Transform& toTexels) {
    const double scale = toTexels.xAxis.x;
    const auto shadowed = std::count_if(lamps_.begin(), lamps_.end(), [](const Lamp& lamp) { return lamp.shadows; });
    const double budget = shadowBudget * std::max(texelsInView, static_cast<double>(bitmap_.pixels.size())) /
                          std::max(static_cast<double>(shadowed), 1.0);
    bool complete = true;
    std::size_t pairs = 0;
    for (Lamp lamp : lamps_) {
        pairs += lamp.shadows ? casters_.edges().size() : 0;
        if (pairs > pairBudget) lamp.shadows = complete = false;
        lamp.at = toTexels(lamp.at);
        lamp.radius *= scale;
        lamp.softness *= scale;
        // A smaller lamp would twinkle as it crossed the texels, so its light is spread thinner.
        if (constexpr double least = 2; lamp.radius < least) {
            lamp.intensity *= lamp.radius * lamp.radius / (least * least);
            lamp.radius = least;
        }
        complete &= painter_.paint(bitmap_, lamp, casters_.edges(), static_cast<int>(budget));
    }
    if (!complete)
        report("some shadows are left out: too many lights in view reach too many solids. Use fewer or smaller lights, "
               "or clear "
               "castsShadows on small solids");
}

void LightMap::addAmbient(const World& world) {
    // A translucent ambient colour darkens only in part.
    const Color color = world.lighting.ambient.value_or(defaultAmbient);
    const auto ambient = lanes::WideColors::of(lanes::Pixels{} + premultiplied(color) + (255U - color.a) * 0x010101);
    for (Pixel *at = bitmap_.pixels.data(), *end = at + bitmap_.pixels.size(); at < end; at += lanes::count)
        lanes::store(at, lanes::screened(lanes::load(at), ambient) | 0xff000000);
}

} // namespace limner
