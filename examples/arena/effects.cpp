#include "effects.hpp"

#include <algorithm>
#include <string>

namespace arena {

Effects::Effects(World& world) : world_(world) {
    particles_.layer = layers::effects;
    for (const std::string name : {"shot", "hit", "hurt", "out", "spawn", "chat"}) sounds.load(name, name + ".wav");
}

void Effects::fire(const Shot& shot, Color color) {
    const double length = trig::length(shot.to - shot.from);
    const Point way = (shot.to - shot.from) * (1 / std::max(length, 1.0));
    const Point muzzle = shot.from + way * std::min(length, 34.0);
    beams_.push_back({muzzle, shot.to, color});
    flare(muzzle, 56, color, 120);
    if (shot.victim || shot.hitWall) {
        flare(shot.to, 70, color, 200);
        sparks(shot.to, way * -2.5, shot.victim ? 16 : 8, shot.victim ? shot.victim->color : "#ffd9a0");
    }
    sounds.play("shot", 0.7 * nearness(shot.from));
}

void Effects::scored(Point at) {
    Component& points = things_.spawn(0, 0, Color(), at.x - 14, at.y - 20);
    points.setText(std::string("+").append(std::to_string(hitScore)), "bold 18px Arial", "#ffe27a");
    points.layer = layers::effects;
    points.speedY = -1.3;
    world_.tween(points, &Component::alpha, 600, 0, {.ease = Ease::In, .onDone = &Component::destroy});
    sounds.play("hit");
}

void Effects::hurt() {
    shaking_ = std::max(shaking_, 7.0);
    redness_ = 1;
    sounds.play("hurt");
}

void Effects::explode(Point at, Color color) {
    flare(at, 300, color, 600);
    flare(at, 160, "white", 350);
    for (int i = 0; i < 12; ++i) sparks(at, trig::direction(trig::radians(30 * i)) * 5, 6, i % 2 ? color : "#ffd9a0");

    Component& scorch = things_.spawn(130, 130, glow_);
    scorch.setCenter(at);
    scorch.color = "#000000d0";
    scorch.layer = layers::scorches;
    world_.tween(scorch, &Component::alpha, 15000, 0, {.ease = Ease::In, .onDone = &Component::destroy});

    shaking_ = std::max(shaking_, 14 * nearness(at));
    sounds.play("out", nearness(at));
}

void Effects::materialise(Point at, Color color) {
    flare(at, 200, color, 600);
    for (int i = 0; i < 16; ++i) {
        const Point way = trig::direction(trig::radians(22.5 * i));
        sparks(at + way * 70, way * -5, 1, color);
    }
    sounds.play("spawn", nearness(at));
}

void Effects::update() {
    Canvas& canvas = world_.canvas;
    canvas.save();
    canvas.layer = layers::effects;
    canvas.blend = Blend::Add;
    for (auto& [from, to, color, strength] : beams_) {
        canvas.line(from.x, from.y, to.x, to.y, color.withAlpha(0.2 * strength), 13 * strength);
        canvas.line(from.x, from.y, to.x, to.y, color.withAlpha(strength), 5 * strength);
        canvas.line(from.x, from.y, to.x, to.y, Color::white().withAlpha(strength), 2 * strength);
        strength -= 0.09;
    }
    std::erase_if(beams_, [](const Beam& beam) { return beam.strength <= 0; });

    canvas.fixed = true;
    if (redness_ > 0.03) {
        for (const double depth : {12, 30, 56, 90})
            canvas.strokeRect(0, 0, viewWidth, viewHeight, Color("#ff2040").withAlpha(0.13 * redness_), depth);
        redness_ *= 0.9;
    }
    canvas.restore();

    if (shaking_ < 0.5) return;
    const Point jolt = trig::direction(world_.random.range(-trig::pi, trig::pi)) * shaking_;
    world_.camera.shake(jolt.x, jolt.y);
    shaking_ *= 0.85;
}

void Effects::flare(Point at, double side, Color color, double ms) {
    Component& light = things_.spawn(side, side, glow_);
    light.setCenter(at);
    light.color = color;
    light.blend = Blend::Add;
    light.layer = layers::effects;
    world_.tween(light, &Component::scale, ms, 1.4);
    world_.tween(light, &Component::alpha, ms, 0, {.onDone = &Component::destroy});
}

void Effects::sparks(Point at, Point speed, int count, Color color) {
    particles_.burst(at.x, at.y, count,
                     {.width = 3.5,
                      .height = 3.5,
                      .color = color,
                      .blend = Blend::Add,
                      .speedX = speed.x,
                      .speedY = speed.y,
                      .friction = 0.93,
                      .alphaFade = 0.035,
                      .randomSpeed = 7});
}

double Effects::nearness(Point at) const {
    return std::clamp(1 - trig::length(at - world_.camera.view().center()) / 800, 0.0, 1.0);
}

} // namespace arena
