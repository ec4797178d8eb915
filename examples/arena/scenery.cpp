#include "scenery.hpp"

#include <algorithm>

namespace arena {

Scenery::Scenery(World& world) : world_(world) {
    scatterStars();
    layFloor();
    decorateWalls();
}

void Scenery::scatterStars() {
    const Image glow = glowImage();
    Random random(2);
    for (int i = 0; i < 1500; ++i) {
        const Point at{random.range(-700, arenaSide + 700), random.range(-450, arenaSide + 450)};
        if (std::min(at.x, at.y) > 0 && std::max(at.x, at.y) < arenaSide) continue;
        if (i % 50 == 0) add(squareAbout(at, 700), glow, Color::hsl(random.range(200, 310), 0.8, 0.5, 0.2));
        const double size = random.range(3, 9);
        add(squareAbout(at, size), glow, Color("#cfe0ff").withAlpha(random.range(0.4, 1)));
    }
}

void Scenery::layFloor() {
    constexpr int side = 125;
    const Image plates("floor.png");
    Random random(1); // so that everybody sees the same floor
    for (int y = 0; y < arenaSide; y += side) {
        for (int x = 0; x < arenaSide; x += side) {
            const Rect box{1.0 * x, 1.0 * y, side, side};
            const bool plain = trig::length(box.center() - plaza.center()) < 380 || random.chance(0.7);
            add(box, plates.region(side * (plain ? random.integer(0, 3) : random.integer(4, 7)), 0, side, side));
        }
    }
    add(plaza, Image("plaza.png"));
    for (const Point pad : pads) add(squareAbout(pad, 96), props_.region(0, 272, 192, 192));
}

void Scenery::decorateWalls() {
    const Image across = props_.region(0, 0, 480, 80);
    const Image upright = props_.region(480, 0, 80, 480);
    const Image crate = props_.region(0, 80, 160, 160);
    const Image reactor = props_.region(160, 80, 192, 192);
    const Image glow = glowImage();

    const auto isRim = [](const Component& wall) { return std::max(wall.width, wall.height) > arenaSide; };
    std::vector<std::pair<Rect, Image>> looks;
    for (Component& wall : walls_) {
        wall.hide();
        if (wall.isCircle)
            looks.emplace_back(wall.box(), reactor);
        else if (wall.width == wall.height)
            looks.emplace_back(wall.box(), crate);
        else if (!isRim(wall))
            looks.emplace_back(wall.box(), wall.width > wall.height ? across : upright);
        if (wall.isCircle) add(squareAbout(wall.center(), 380), glow, "#ff3fa430").blend = Blend::Add;
    }
    constexpr int bars = 9;
    constexpr double length = (arenaSide + 80) / bars;
    for (int i = 0; i < bars; ++i) {
        for (const double edge : {-40.0, arenaSide}) {
            looks.emplace_back(Rect{i * length - 40, edge, length, 40}, across);
            looks.emplace_back(Rect{edge, i * length - 40, 40, length}, upright);
        }
    }

    for (const auto& [box, image] : looks) add({box.x + 7, box.y + 10, box.width, box.height}, image, "#00000070");
    for (const auto& [box, image] : looks) add(box, image);
}

Component& Scenery::add(const Rect& box, const Image& image, Color tint) {
    Component& piece = pieces_.emplace_back(box.width, box.height, image, box.x, box.y);
    piece.color = tint;
    world_.fake.add(piece);
    return piece;
}

} // namespace arena
