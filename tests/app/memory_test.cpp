#include "reliable_channel.hpp"
#include "support/allocations.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"

#include <array>
#include <cstdio>

namespace limner {
namespace {

/// Spawns, destroys, tweens, times, sorts, draws and writes changing text, all in every tick.
class BusyGame {
public:
    explicit BusyGame(Display& display) : display_(display), things_(500) {
        display.rgradient("navy", "black");
        display.add(score_);
        display.every(50, [this] { display_.camera.shake(2, 2); });
    }

    void update() {
        const auto tick = static_cast<int>(display_.frameNo());
        Random& random = display_.random;
        Component& c = things_[tick % things_.size()];
        c = Component(16, 16, image_, random.range(0, 300), random.range(0, 200));
        c.angle = tick % 3;
        c.layer = static_cast<std::int16_t>(c.y);
        display_.add(c);
        move::glideX(c, 500, 100);
        display_.after(c, 300, [](Component& self) { self.color = "rgb(255 128 0)"; });
        display_.camera.follow(c, true);
        display_.post(event::KeyChange{Key::A, tick % 2 == 0});

        std::array<char, 40> text{};
        std::snprintf(text.data(), text.size(), "The score so far: %06d", random.integer(0, 999999));
        score_.setText(text.data());
        score_.fixed();
        display_.canvas.fixed = true;
        display_.canvas.drawText(text.data(), 5, 50, "white", {.font = "12px monospace"});
        display_.canvas.strokePolygon({{5, 5}, {90, 20}, {30, 70}}, "gold", 3);
    }

private:
    Display& display_;
    Image image_ = plainImage(16, 16, "white");
    std::vector<Component> things_;
    Tctxt score_{"", {.color = "white", .background = "#0008"}};
};

std::size_t allocationsInSteadyFrames(Display& display) {
    BusyGame game(display);
    const Update update = [&](double) { game.update(); };
    for (int frame = 0; frame < 2000; ++frame) display.frame(1.0 / 60, update);
    const std::size_t before = allocationCount();
    EXPECT_GT(before, 0);
    for (int frame = 0; frame < 600; ++frame) EXPECT_TRUE(display.frame(1.0 / 100, update));
    return allocationCount() - before;
}

TEST(Memory, ASteadyFrameAllocatesNothing) {
    Offscreen display(Renderer::Cpu, {.width = 320, .height = 200, .seed = 1});
    EXPECT_EQ(allocationsInSteadyFrames(display), 0);
}

TEST(Memory, WrappedAndStyledTextThatChangesAllocatesNothing) {
    Offscreen display(Renderer::Cpu, {.width = 160, .height = 100});
    display.addIcon("coin", plainImage(8, 8, "gold"));
    Tctxt label("", {.color = "white", .wrapWidth = 90, .outlineWidth = 1, .shadow = "red", .markup = true});
    display.add(label);
    label.typewrite(1);
    label.reveal = 20;
    const Update update = [&](double) {
        std::array<char, 120> text{};
        std::snprintf(text.data(), text.size(),
                      "[color=gold]%05d[/color] [icon=coin] for [b]everyone[/b] in the אב room",
                      display.random.integer(0, 99999));
        label.text = text.data();
        label.reveal = static_cast<double>(display.frameNo() % 20);
        EXPECT_GT(label.box().height, 40);
    };
    for (int frame = 0; frame < 400; ++frame) display.frame(1.0 / 60, update);
    const std::size_t before = allocationCount();
    for (int frame = 0; frame < 100; ++frame) display.frame(1.0 / 60, update);
    EXPECT_EQ(allocationCount() - before, 0);
}

TEST(Memory, EffectsMasksAndCanvasesAllocateNothingInASteadyFrame) {
    Offscreen display(Renderer::Cpu, {.width = 96, .height = 64});
    Component& hero = display.spawn(16, 16, plainImage(16, 16, "white"));
    hero.setOutline("red");
    OffscreenCanvas trail(display, 96, 64);
    display.spawn(96, 64, trail.image()).layer = 1;
    display.addCamera(Rect{60, 0, 30, 20}).effects.pixelate = 2;
    display.camera.effects = {.wave = 2, .bloom = 1, .saturation = 0.5, .crt = 1};
    display.layerEffects(1) = {.blur = 3, .mask = hero};
    const Update update = [&](double) {
        if (display.frameNo() % 20 == 0) hero.flash();
        trail.fillCircle(static_cast<double>(display.frameNo() % 96), 30, 4, "gold");
        display.canvas.clipRect(5, 5, 20, 20);
        display.canvas.fillCircle(5, 5, 20, "blue");
    };
    for (int frame = 0; frame < 100; ++frame) display.frame(1.0 / 60, update);
    const std::size_t before = allocationCount();
    for (int frame = 0; frame < 100; ++frame) display.frame(1.0 / 60, update);
    EXPECT_EQ(allocationCount() - before, 0);
}

TEST(Memory, ASteadyLitFrameAllocatesNothing) {
    Offscreen display(Renderer::Cpu, {.width = 160, .height = 100});
    const TileMap map(display, {16, 16}, {{"gray", Solid::Block}, {"gray", Solid::SlopeLeft}},
                      {{}, {0, 1, 1, 2, 0, 1}});
    const Update update = [&](double) {
        const auto phase = static_cast<double>(display.frameNo() % 20);
        Component& ember = display.spawn(8, 8, Color::white(), 8 * phase, 60, Type::Circle);
        ember.solid = Solid::Block;
        ember.life = 5;
        display.addLight(ember, 70).flicker = 0.5;
        display.camera.x = phase * 0.7;
    };
    for (int frame = 0; frame < 200; ++frame) display.frame(1.0 / 60, update);
    const std::size_t before = allocationCount();
    for (int frame = 0; frame < 60; ++frame) display.frame(1.0 / 60, update);
    EXPECT_EQ(allocationCount() - before, 0);
    EXPECT_GT(display.spawned<Light>().count(), 0);
}

TEST(Memory, SeveralCamerasAllocateNothing) {
    Offscreen display;
    Component tree(20, 40, "green");
    display.fake.add(tree);
    Component& one = display.spawn(8, 8, "red", 20, 20);
    Component& two = display.spawn(8, 8, "red", 300, 20);
    Camera& minimap = display.addCamera(Rect{50, 0, 50, 50});
    const Update update = [&](double) {
        display.camera.frame({one, two});
        display.camera.shakeFor(100, 3);
        minimap.frame(display.spawned());
        minimap.flash();
    };
    for (int frame = 0; frame < 10; ++frame) display.frame(1.0 / 60, update);
    const std::size_t before = allocationCount();
    for (int frame = 0; frame < 50; ++frame) display.frame(1.0 / 100, update);
    EXPECT_EQ(allocationCount(), before);
}

TEST(Memory, AWholeGamesSteadyFrameAllocatesNothing) {
    Offscreen display(Renderer::Cpu, {.width = 320, .height = 200, .seed = 1});
    const TileMap map(display, {16, 16}, {{plainImage(16, 16, "gray"), Solid::Block}},
                      {{}, {}, {}, {}, {}, std::vector<TileId>(20, 1)});
    const SpriteSheet sheet(plainImage(32, 8, "red"), {8, 8}, 4);
    Group<Sprite> drops(display, {.life = 50});
    Group<> bullets(display, {.destroyOutside = true});
    ParticleSystem particles(display);
    Component tree(20, 40, "green");
    display.fake.add(tree);
    display.sortByY();
    const Update update = [&](double) {
        Sprite& drop = drops.spawn(sheet, 16 * static_cast<double>(display.frameNo() % 20), 0);
        drop.collide = Collide::Bounce;
        drop.speedY = 5;
        bullets.spawn(4, 4, Color::white(), 0, 60).speedX = 16;
        bullets.forEachHit(
            drops, [&](Component& bullet, Sprite&) { move::particles::sparkle(particles, bullet.x, bullet.y); });
    };
    for (int frame = 0; frame < 1000; ++frame) display.frame(1.0 / 60, update);
    const std::size_t before = allocationCount();
    for (int frame = 0; frame < 300; ++frame) display.frame(1.0 / 60, update);
    EXPECT_EQ(allocationCount() - before, 0);
    EXPECT_GT(particles.count(), 0);
}

TEST(Memory, AFrameThatReadsTheSaveAndChangesNothingAllocatesNothing) {
    const Scratch scratch;
    setenv("XDG_DATA_HOME", scratch.path("").c_str(), 1);
    Display display({.width = 8, .height = 8, .id = "game", .headless = true});
    const Update update = [&](double) { display.save.set("best", display.save.number("best", 5)); };
    for (int frame = 0; frame < 10; ++frame) EXPECT_TRUE(display.frame(1.0 / 60, update) && display.save.flush());
    const std::size_t before = allocationCount();
    for (int frame = 0; frame < 100; ++frame) display.frame(1.0 / 60, update);
    EXPECT_EQ(allocationCount() - before, 0);
}

TEST(Memory, AStillMenuAllocatesNothing) {
    Offscreen display(Renderer::Cpu, {.width = 480, .height = 270});
    SoundManager sounds;
    Actions input(display);
    input.bindMovement();
    ui::PauseMenu pause(display, &sounds, &input);
    pause.settings.label("A label that is long enough to wrap onto a second line, and perhaps a third.");
    pause.settings.choice("Difficulty", {"A walk in the park", "A nightmare without end"}, 0);
    ui::TextField& name = pause.settings.textField("");
    name.text = "A name too long for a small string";
    pause.open();
    pause.settings.open();
    name.edit();
    for (int frame = 0; frame < 100; ++frame) display.frame(1.0 / 60);
    const std::size_t before = allocationCount();
    for (int frame = 0; frame < 100; ++frame) display.frame(1.0 / 60);
    EXPECT_EQ(allocationCount(), before);
}

TEST(Memory, AThousandChangesOfSceneLeaveNothingBehind) {
    World world;
    std::optional<ui::Menu> menu;
    std::optional<TileMap> map;
    const auto fill = [&] {
        for (int i = 0; i < 20; ++i) world.tween(world.spawn(8, 8), &Component::x, 9000, 99, {.repeat = -1});
        Component& wall = world.spawn(8, 8);
        wall.solid = Solid::Block;
        wall.onPress([](Component&, const Pointer&) {});
        world.addLight(wall);
        world.addCamera();
        world.every(100, [] {});
        map.emplace(world, Point{16, 16}, std::vector<Tile>{"red"}).add(1, 3, 3);
        menu.emplace(world).button("Go");
    };
    for (const char* name : {"a", "b", "over"}) world.scenes.add(name, {.enter = fill});
    const auto churn = [&] {
        for (int i = 0; i < 500; ++i) {
            world.scenes.go(i % 2 == 0 ? "a" : "b");
            world.step();
            world.scenes.push("over");
            world.step();
        }
        return allocatedBytes();
    };
    const std::size_t warm = churn();
    EXPECT_EQ(churn(), warm) << "and so no list that a tick visits has grown";
}

TEST(Memory, ACellCostsAtMostFourBytes) {
    World world;
    TileMap map(world, {16, 16}, {"red"});
    const std::size_t before = allocatedBytes();
    for (int cell = 0; cell < 1000 * 1000; ++cell) map.add(1, cell % 1000, cell / 1000);
    EXPECT_THAT(allocatedBytes() - before, testing::AllOf(testing::Ge(3'000'000), testing::Le(4'000'000)));
}

TEST(Memory, AComponentCostsAtMost256BytesWithItsShareOfTheWorlds) {
    static_assert(sizeof(Component) <= 208);
    constexpr int count = 140'000; // just past a doubling of the scene's storage, which is its worst
    World world;
    const Image image("a.png");
    const std::size_t before = allocatedBytes();
    std::vector<Component> many;
    many.reserve(count);
    for (int i = 0; i < count; ++i) world.add(many.emplace_back(16, 16, image));
    world.step();
    EXPECT_THAT((allocatedBytes() - before) / count, testing::AllOf(testing::Ge(sizeof(Component)), testing::Le(256)));
}

TEST(Memory, StaysFlatOverManySpawnsInAnyScene) {
    World world;
    const auto churn = [&] {
        steps(world, 1000, [&](double) {
            for (int i = 0; i < 100; ++i) {
                Component fleeting;
                world.add(fleeting, i % 2);
                move::glideX(fleeting, 5000, 1);
                world.after(fleeting, 5000, [](Component&) {});
            }
        });
        return allocatedBytes();
    };
    const std::size_t warm = churn();
    EXPECT_EQ(churn(), warm);
}

TEST(ReliableChannel, GivesBackABurstsMemoryOnceThatIsConfirmed) {
    net::ReliableChannel channel;
    const std::size_t before = allocatedBytes();
    channel.post(std::string(100'000, 'x'));
    channel.take();
    ASSERT_TRUE(channel.confirm(100'000));
    EXPECT_LT(allocatedBytes(), before + 1000);
}

} // namespace
} // namespace limner
