#include "scenes.hpp"
#include "support/long_scene.hpp"

#include <sstream>

namespace probe {
namespace {

/// A JSON object of numbers, and of words that need no escapes.
class State {
public:
    template <class Value>
    State& operator()(std::string_view name, const Value& value) {
        constexpr const char* quote = std::is_arithmetic_v<Value> ? "" : "\"";
        members_ << ",\"" << name << "\":" << quote << value << quote;
        return *this;
    }

    void show(Display& display) const {
        display.setTitle("{\"ticks\":" + std::to_string(display.frameNo() + 1) + members_.str() + "}");
    }

private:
    std::ostringstream members_;
};

} // namespace

int input(Display& display) {
    Component player(10, 10, "red", 0, 190);
    player.physics = true;
    player.gravity = 0.5;
    player.bounce = 0;
    display.add(player);
    display.camera.setZoom(display.option("--zoom", 1, 1, 9, "the camera's"));
    display.camera.x = display.option("--left", 0, 0, 999, "the camera's x");

    const Keyboard& keys = display.keys;
    const Gamepad& pad = display.gamepads[0];
    const Mouse& mouse = display.mouse;
    int presses = 0;
    int clicks = 0;
    double wheel = 0;
    std::string typed;
    return display.run([&](double) {
        player.speedX = keys[Key::Right] || keys[Key::D] ? 1 : 0;
        player.hitBottom();
        if (keys.pressed(Key::Space)) player.gravitySpeed = -12;
        if (keys.pressed(Key::F11)) display.isFullScreen() ? display.exitScreen() : display.fullScreen();
        presses += keys.pressed(Key::Z) ? 1 : 0;
        clicks += mouse.pressed(MouseButton::Left) ? 1 : 0;
        wheel += mouse.wheel;
        typed += keys.typed;

        State state;
        state("renderer", display.renderer() == Renderer::Gl ? "gl" : "cpu")("x", player.x)("y", player.y);
        state("presses", presses)("typed", typed)("up", keys[Key::Up])("minus", keys[Key::Minus]);
        state("mouseX", mouse.x)("mouseY", mouse.y)("clicks", clicks)("wheel", wheel);
        state("fingers", display.touches.size())("fullScreen", display.isFullScreen());
        state("pad", pad.connected)("start", pad[PadButton::Start])("stick", pad.leftStick.x);
        state("trigger", pad.rightTrigger).show(display);
    });
}

int follow(Display& display) {
    Component target(10, 10, "red", 160 + 500, 100);
    display.add(target);
    return display.run([&](double) {
        display.camera.follow(target, true);
        State()("gap", 500 - display.camera.x).show(display);
    });
}

int longScene(Display& display) {
    World world({.width = 800, .height = 400, .seed = 2026});
    LongScene scene(world);
    for (int tick = 0; tick < 5 * 60 * 60; ++tick) world.step([&](double) { scene.update(); });
    return display.run([&](double) { State()("hash", std::to_string(world.stateHash())).show(display); });
}

int music(Display& display) {
    const Sound tone("tone.wav", {.loop = true, .autoplay = true});
    return display.run([&](double) {
        State()("loaded", tone.loaded()).show(display);
        if (display.keys.pressed(Key::Escape)) display.stop();
    });
}

/// Counts its runs in its save.
int visits(Display& display) {
    const std::string bytes("é\0\xff", 4);
    const bool intact = display.save.text("bytes", bytes) == bytes;
    display.save.set("bytes", bytes);
    display.save.set("visits", display.save.number("visits") + 1);
    display.setTitle(intact ? display.save.text("visits") : "garbled");
    return display.run();
}

/// games_twins.test.js has the same scene in JavaScript.
int data(Display& display) {
    display.preload({"disc.png", "tone.wav", "data.json"}, [&] {
        const Json json = display.loadJson("data.json");
        const Json& list = json["list"];
        State()("number", list[0].number())("string", list[1].string())("isNull", list[2].isNull())(
            "boolean", list[3].boolean())("speed", json["speed"].integer())(
            "sameSize", display.loadText("data.json").size() == display.loadBytes("data.json").size())
            .show(display);
    });
    return display.run();
}

int hashed(Display& display) {
    World world({.width = 320, .height = 200, .seed = 7});
    world.spawn(320, 10, "gray", 0, 190).solid = Solid::Block;
    Component& hero = world.spawn(10, 10, "red", 0, 100);
    hero.physics = true;
    hero.gravity = 0.3;
    hero.collide = Collide::Slide;
    Group<> balls(world);
    world.every(100, [&] {
        Component& ball = balls.spawn(6, 6, "gold", world.random.range(0, 300), 0, Type::Circle);
        ball.speedY = 2;
        ball.life = 200;
        ball.collide = Collide::Bounce;
        world.tween(ball, &Component::alpha, 500, 0.2, {.ease = Ease::InOut});
    });
    world.camera.follow(hero, true);
    world.post(event::KeyChange{Key::Right, true});
    std::string hashes;
    for (int tick = 1; tick <= 600; ++tick) {
        world.step([&](double) {
            hero.speedX = world.keys[Key::Right] ? 0.4 : 0;
            for (Component& ball : balls)
                if (ball.crashWith(hero)) ball.destroy();
        });
        if (tick % 100 == 0) hashes += std::to_string(world.stateHash()) + " ";
    }
    display.setTitle(hashes);
    return display.run([](double) {});
}

} // namespace probe
