#include "effects.hpp"

#include <algorithm>
#include <utility>

namespace shooter {

Effects::Effects(World& world) : world_(world), blasts_(world), particles_(world) {
    particles_.layer = layers::ship;
}

void Effects::explode(Point at, double size) {
    Sprite& blast = blasts_.spawn(blast_, 96, 96, 16, 2);
    blast.setCenter(at);
    blast.scale = static_cast<float>(size);
    blast.angle = world_.random.range(0, fullTurn);
    blast.layer = layers::blasts;
    blast.playOnce(&Component::destroy);
    sparks(at, static_cast<int>(24 * size), "#ffc060");
    shake(3 * size);
    move::sound::play(size < 2 ? "blast" : "boom");
}

void Effects::sparks(Point at, int count, Color color) {
    particles_.burst(at.x, at.y, count,
                     {.color = color, .blend = Blend::Add, .friction = 0.94, .alphaFade = 0.035, .randomSpeed = 10});
}

void Effects::shake(double pixels) {
    shaking_ = std::max(shaking_, pixels);
}

void Effects::update() {
    if (shaking_ < 0.5) return;
    const Point jolt = trig::direction(world_.random.range(0, fullTurn)) * shaking_;
    world_.camera.shake(jolt.x, jolt.y);
    shaking_ *= 0.9;
}

Sky::Sky(World& world) : things_(world) {
    const Image nebula("nebula.png");
    for (const double y : {-fieldHeight, 0}) drift({fieldWidth, fieldHeight, nebula, 0, y}, 0.25, 2 * fieldHeight);
    drift({400, 240, Image("planet.png"), 580, 20}, 0.4, 2400);
    for (int i = 0; i < 80; ++i) {
        const double speed = world.random.range(0.6, 4);
        const Point at{world.random.range(0, fieldWidth), world.random.range(0, fieldHeight)};
        drift({2, 2 * speed, Color("#b4c8ff").withAlpha(0.15 + speed / 12), at.x, at.y}, speed, fieldHeight + 20);
    }
}

void Sky::drift(Component thing, double speed, double lap) {
    thing.layer = layers::sky;
    thing.speedY = speed;
    thing.onMove([lap](Component& self) {
        self.move();
        if (self.y >= fieldHeight) self.y -= lap;
    });
    things_.spawn(std::move(thing));
}

} // namespace shooter
