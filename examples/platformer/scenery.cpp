#include "scenery.hpp"

#include <limner/trig.hpp>

#include <array>
#include <cmath>

using namespace limner;

namespace platformer {
namespace {

void drawHills(World& world, double nearness, double top, double roughness, Color color) {
    constexpr double step = 40;
    const double scroll = world.camera.x * nearness;
    const double first = std::floor(scroll / step) - 2;
    std::array<Point, 30> outline;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const double n = first + static_cast<double>(i);
        const double swell = trig::sin(n * 0.31 + top) + 0.5 * trig::sin(n * 0.83) + 0.2 * trig::sin(n * 2.1 + top);
        outline[i] = {n * step - scroll, top + roughness * swell};
    }
    outline.front() = {outline[1].x, 1.0 * world.height()};
    outline.back() = {outline[outline.size() - 2].x, 1.0 * world.height()};
    world.canvas.fillPolygon(outline, color);
}

} // namespace

void drawScenery(World& world) {
    Canvas& canvas = world.canvas;
    canvas.save();
    canvas.fixed = true;
    canvas.layer = -1;

    Random stars(7); // the same ones in every tick
    for (int i = 0; i < 50; ++i) {
        const Point at{stars.range(0, world.width()), stars.range(0, 230)};
        const double twinkle = 0.75 + 0.25 * trig::sin(static_cast<double>(world.frameNo()) / 20 + i);
        canvas.fillRect(at.x, at.y, 2, 2, Color::white().withAlpha(twinkle * (1 - at.y / 230)));
    }
    canvas.blend = Blend::Add;
    for (const double radius : {130, 100, 74}) canvas.fillCircle(836, 270, radius, "rgb(255 170 90 / 9%)");
    canvas.blend = Blend::Normal;
    canvas.fillCircle(836, 270, 54, "#ffe9b0");

    drawHills(world, 0.1, 310, 42, "#7a5596");
    drawHills(world, 0.25, 368, 30, "#53407e");
    drawHills(world, 0.5, 424, 18, "#332c5e");
    canvas.restore();
}

} // namespace platformer
