#include "support/common.hpp"
#include "support/long_scene.hpp"

#include <cmath>

namespace limner {
namespace {

std::uint64_t hashAfter(int ticks, std::uint64_t seed) {
    World world({.width = 800, .height = 400, .seed = seed});
    LongScene scene(world);
    steps(world, ticks, [&](double) { scene.update(); });
    world.forEach([](Component& c) { EXPECT_TRUE(std::isfinite(c.x + c.y + c.angle)); });
    return world.stateHash();
}

// CI runs this as built by GCC and by Clang. A change that moves the number changes every game's replay.
TEST(Determinism, FiveMinutesOfTheLongSceneHashTheSameEverywhere) {
    EXPECT_EQ(hashAfter(5 * 60 * 60, 2026), 5900721989976941591U);
}

TEST(Determinism, AnotherSeedGivesAnotherState) {
    EXPECT_NE(hashAfter(10, 1), hashAfter(10, 2));
}

TEST(Determinism, TheHashSeesOneBit) {
    World world;
    Component c(1, 1, "red", 5, 5);
    world.add(c, 3);
    const std::uint64_t before = world.stateHash();
    c.y = std::nextafter(c.y, 6);
    EXPECT_NE(world.stateHash(), before);
}

} // namespace
} // namespace limner
