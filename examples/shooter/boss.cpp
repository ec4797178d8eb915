#include "boss.hpp"

namespace shooter {
namespace {

// Each pattern keeps its bullets in close strings, so that wide lanes stay open between them.

/// Flowers that grow as they fly, since each bullet's speed is its place in the flower.
void blossom(Bullets& bullets, const Component& from, int age) {
    if (age % 40 != 0) return;
    const Hue hue = age % 80 == 0 ? Hue::Pink : Hue::Violet;
    for (int petal = 0; petal < 10; ++petal) {
        const Transform turn = Transform::rotation(petal * fullTurn / 10 + 0.22 * trig::sin(age / 110.0));
        for (int i = 0; i < 36; ++i) {
            const Point round = trig::direction(i * fullTurn / 36);
            bullets.fire(from, turn({1.6 + 0.38 * round.x, 0.17 * round.y * (1 - 0.5 * round.x * round.x)}), hue);
        }
    }
}

/// Two dashed spirals that turn against each other.
void whirl(Bullets& bullets, const Component& from, int age) {
    if (age % 40 >= 22) return;
    const double speed = age % 2 == 0 ? 1.4 : 1.45;
    bullets.ring(from, 7, age * 0.008, speed, Hue::Amber);
    bullets.ring(from, 7, age * -0.008, speed, Hue::Violet);
}

/// Plaited vines that sway, and rings that cross the lanes between them.
void vines(Bullets& bullets, const Component& from, int age) {
    const double sway = 0.3 * trig::sin(age / 80.0);
    const int strand = age % 3;
    const double twist = 0.075 * trig::sin(age / 16.0 + strand * fullTurn / 3);
    bullets.ring(from, 12, sway + twist, 1.6, std::array{Hue::Green, Hue::Pink, Hue::Violet}[strand]);
    if (age % 70 == 0) bullets.ring(from, 54, age, 2.1, Hue::Amber);
}

} // namespace

Boss::Boss() : Sprite("boss.png", 144, 144, 4, 8) {
    setCenter({fieldWidth / 2.0, -150});
    enableCircleCollision(110);
    layer = layers::enemies;
}

void Boss::move() {
    ++age_;
    spin_ += resting() ? 0.04 : 0.006 * (1 + phase());
    y += (150 - y) * 0.025;
}

void Boss::update(Canvas& canvas) {
    canvas.save();
    canvas.translate(center().x, center().y);
    canvas.rotate(spin_);
    canvas.drawImage(petals_, -140, -140);
    canvas.restore();
    Sprite::update(canvas);
}

void Boss::attack(Bullets& bullets, const Component& ship) const {
    if (resting()) return;
    std::array{blossom, whirl, vines}[phase()](bullets, *this, age_);
    // No lane is safe to sit still in.
    if (phase() == 0 && age_ % 100 >= 88 && age_ % 3 == 0) bullets.fan(*this, 3, aim(*this, ship), 0.3, 3, Hue::Amber);
}

} // namespace shooter
