#include "support/allocations.hpp"
#include "support/pictures.hpp"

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

} // namespace
} // namespace limner
