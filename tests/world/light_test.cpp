#include "support/common.hpp"

namespace limner {
namespace {

TEST(Light, StaysWithItsCarrierAndIsDestroyedWithIt) {
    World world;
    Component& hero = world.spawn(10, 20, "cyan", 30, 40);
    const Ref<Light> torch = world.addLight(hero, 90, "orange");
    hero.speedX = 2;
    world.step();
    EXPECT_EQ(at(*torch), (Point{37, 50}));
    EXPECT_EQ(torch->carrier(), &hero);
    hero.destroy();
    world.step();
    EXPECT_FALSE(torch);
    EXPECT_EQ(world.count(), 0);
}

TEST(Light, ItsOffsetTurnsAndFlipsWithItsCarrier) {
    World world;
    Component& hero = world.spawn(10, 10, "cyan", 95, 95);
    Light& torch = world.addLight(hero);
    torch.offset = {20, 0};
    hero.flipX = true;
    world.step();
    EXPECT_EQ(at(torch), (Point{80, 100}));
    hero.angle = trig::pi / 2;
    world.step();
    EXPECT_EQ(at(torch), (Point{100, 80}));
}

TEST(Light, OneThatStopsFollowingOutlivesItsCarrier) {
    World world;
    Component& hero = world.spawn(10, 10, "cyan", 95, 95);
    const Ref<Light> torch = world.addLight(hero);
    torch->stopFollowing();
    hero.destroy();
    steps(world, 2);
    ASSERT_TRUE(torch);
    EXPECT_EQ(at(*torch), (Point{100, 100}));
}

TEST(Light, ItAndItsCarrierMayBeMovedInMemory) {
    World world;
    std::vector<Component> heroes;
    std::vector<Light> torches;
    for (int i = 0; i < 9; ++i) {
        world.add(heroes.emplace_back(2, 2, "cyan", i, 0));
        world.add(torches.emplace_back(heroes.back()));
    }
    const Component sliced = std::move(torches.back());
    heroes[0].x = 50;
    heroes[8].x = 50;
    world.step();
    EXPECT_EQ(torches[0].x, 51);
    EXPECT_EQ(sliced.x, 9) << "it is no longer a light";
}

TEST(Light, CannotCarryItself) {
    const Reports reports;
    Light lamp(Point{});
    lamp.follow(lamp);
    EXPECT_EQ(lamp.carrier(), nullptr);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("cannot carry itself")));
}

TEST(Light, DoesNotChangeTheStateHash) {
    const auto hashAfterPlaying = [](bool lit) {
        World world;
        Component& hero = world.spawn(10, 10, "cyan");
        hero.speedX = 1;
        if (lit) world.addLight(hero).flicker = 1;
        steps(world, 5);
        return world.stateHash();
    };
    EXPECT_EQ(hashAfterPlaying(true), hashAfterPlaying(false));
}

} // namespace
} // namespace limner
