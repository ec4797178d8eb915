#include "component_access.hpp"
#include "support/level.hpp"

namespace limner {
namespace {

MATCHER_P2(IsNearPoint, x, y, "") {
    return std::abs(arg.x - x) < 1e-9 && std::abs(arg.y - y) < 1e-9;
}

struct Attached : testing::Test {
    Attached() {
        world.add(sword); // before its parent, which must not make it lag
        world.add(hero);
        sword.attachTo(hero, {.offset = Point{30, 0}});
    }

    World world;
    Component hero{20, 20, "blue", 90, 90};
    Component sword{40, 4, "gray"};
};

TEST_F(Attached, ASolidChildIsNotInItsParentsWay) {
    sword.solid = Solid::Block;
    sword.attachTo(hero, {.offset = Point{20, 0}});
    hero.collide = Collide::Slide;
    const Component& enemy = world.spawn(20, 20, "red", 400, 90);
    steps(world, 10);
    EXPECT_EQ(at(hero), (Point{90, 90}));
    EXPECT_TRUE(world.canSee(hero, enemy) && world.canSee(enemy, hero));
}

TEST_F(Attached, AChildKeepsItsPlaceThroughWallsAndTeleports) {
    sword.collide = Collide::Slide;
    world.spawn(4, 100, "gray", 160, 50).solid = Solid::Block;
    hero.speedX = 2;
    steps(world, 15);
    hero.stopMove();
    move::teleport(hero, 400, 90);
    move::teleport(sword, 420, 98);
    steps(world, 2);
    EXPECT_THAT(sword.center(), IsNearPoint(440, 100));
}

TEST_F(Attached, ARiderStandsOnTheDeckOfACartThatCollides) {
    world.spawn(500, 10, "gray", 0, 110).solid = Solid::Block;
    hero = walker(90, 90, 20, 20);
    world.add(hero);
    Component& deck = world.spawn(60, 4, "gray", 70, 80);
    deck.solid = Solid::Block;
    deck.attachTo(hero);
    const Component& rider = world.spawn(walker(72, 60, 10, 10));
    steps(world, 30);
    hero.speedX = 1;
    steps(world, 20);
    EXPECT_THAT(at(rider), IsNearPoint(92, 70));
}

TEST_F(Attached, AChildOfAParentThatGrowsFromNothingEndsWhereItWasPut) {
    hero.scale = 0;
    Component& bar = world.spawn(20, 4, "red", 90, 70);
    bar.attachTo(hero);
    hero.scale = 1;
    world.step();
    EXPECT_THAT(at(bar), IsNearPoint(90, 70));
}

TEST_F(Attached, AChildMovesTurnsFlipsScalesAndFadesWithItsParent) {
    EXPECT_THAT(sword.center(), IsNearPoint(130, 100));
    hero.speedX = 5;
    steps(world, 2);
    EXPECT_THAT(sword.center(), IsNearPoint(140, 100));
    EXPECT_EQ(ComponentAccess::lastMove(sword), (Point{5, 0}));

    hero.flipX = true;
    world.step();
    EXPECT_THAT(sword.center(), IsNearPoint(85, 100));
    EXPECT_TRUE(sword.flipX);
    EXPECT_EQ(ComponentAccess::lastMove(sword), (Point{5, 0})) << "it is not drawn on its way across";

    hero.stopMove();
    hero.angle = trig::pi / 2;
    hero.scale = 2;
    hero.alpha = 0.5;
    world.step();
    EXPECT_THAT(sword.center(), IsNearPoint(115, 40));
    EXPECT_EQ(std::tuple(sword.angle, sword.scale, sword.alpha), std::tuple(hero.angle, 2, 0.5));
}

TEST_F(Attached, ItsFieldsMayStillBeWritten) {
    hero.speedY = 3;
    sword.speedX = 1;
    world.step([&](double) { sword.angle = 1; });
    steps(world, 9);
    EXPECT_THAT(sword.center(), IsNearPoint(140, 130));
    hero.flipX = true;
    world.step();
    EXPECT_EQ(sword.angle, -1);

    hero.hide();
    world.step();
    EXPECT_EQ(sword.alpha, 0);
    hero.show();
    world.step();
    EXPECT_EQ(sword.alpha, 1);
    hero.hide();
    world.step();
    sword.alpha = 0;
    hero.show();
    world.step();
    EXPECT_EQ(sword.alpha, 0);
}

TEST_F(Attached, WithNoOffsetItStaysWhereItIsAndOptionsKeepItUpright) {
    hero.flipX = true;
    hero.angle = 1;
    Component& bar = world.spawn(20, 2, "red", 90, 80);
    Component& arrow = world.spawn(8, 2, "red", 110, 95);
    bar.attachTo(hero, {.turns = false, .flips = false, .ends = false});
    arrow.attachTo(hero);
    world.step();
    EXPECT_THAT(arrow.center(), IsNearPoint(114, 96));
    EXPECT_EQ(std::pair(arrow.angle, bool{arrow.flipX}), std::pair(0.0, false));
    hero.angle = 2;
    hero.x += 5;
    world.step();
    EXPECT_THAT(bar.center(), IsNearPoint(105, 81));
    hero.destroy();
    EXPECT_TRUE(sword.destroyed() && arrow.destroyed() && !bar.destroyed() && !bar.parent());
}

TEST_F(Attached, ALongRopeFollowsInOneTickAndEndsAtOnce) {
    std::vector<Component> rope(50'000);
    for (std::size_t i = 0; i < rope.size(); ++i)
        rope[i].attachTo(i == 0 ? hero : rope[i - 1], {.offset = Point{1, 0}});
    for (std::size_t i = rope.size(); i-- > 0;) world.add(rope[i]);
    rope.reserve(2 * rope.size());
    hero.speedY = 2;
    world.step();
    EXPECT_THAT(rope.back().center(), IsNearPoint(50'100, 102));
    hero.destroy();
    EXPECT_TRUE(rope.back().destroyed());
}

TEST_F(Attached, BadParentsAreReported) {
    const Reports reports;
    hero.attachTo(sword);
    hero.attachTo(hero);
    sword.attachTo(hero, {.slice = "hand"});
    EXPECT_THAT(reports.all, testing::ElementsAre(testing::HasSubstr("own child"), testing::HasSubstr("not a Sprite")));
    EXPECT_EQ(hero.parent(), nullptr);
}

TEST_F(Attached, AChildOfAFixedParentIsFixedAndASolidOneCarries) {
    sword.solid = Solid::Block;
    Component rider = walker(120, 84);
    world.add(rider);
    steps(world, 2);
    hero.speedX = 2;
    steps(world, 10);
    EXPECT_EQ(rider.x, 140);

    hero.stayFixed = true;
    steps(world, 3, [&](double) { world.camera.x += 100; });
    EXPECT_EQ((Point{sword.aX - hero.aX, sword.x - hero.x}), (Point{20, 20}));
}

TEST_F(Attached, APivotIsWhatItTurnsAboutAndHangsBy) {
    Component door(40, 4, "brown", 0, -2);
    door.setPivot(0, 0.5);
    door.angle = trig::pi / 2;
    EXPECT_TRUE(door.contains({0, 39}) && !door.contains({20, 0}));

    sword.setPivot(0, 0.5);
    sword.attachTo(hero, {.offset = Point{10, 0}, .angle = -trig::pi / 2});
    EXPECT_TRUE(sword.contains({110, 61}));
    hero.flipX = true;
    world.step();
    EXPECT_TRUE(sword.contains({90, 61}));
}

TEST(HitBoxes, CollideInPlaceOfThePictureAndFlipWithIt) {
    World world;
    const TileMap map = levelOf(world, {"", "", "    #", "#####"});
    Component hero = walker(0, 0, 32, 32);
    hero.setHitBox(Rect{4, 10, 10, 20});
    world.add(hero);
    steps(world, 60, [&](double) { hero.speedX = 2; });
    EXPECT_EQ((Point{hero.x, hero.y}), (Point{50, 18}));
    EXPECT_FALSE(hero.crashWith(Component(4, 4, "red", 50, 18)));
    hero.flipX = true;
    world.step();
    EXPECT_EQ(hero.hitBox(), (Rect{54, 28, 10, 20})) << "the picture gives way to the wall";
    EXPECT_EQ(move::stamp(hero).hitBox(), hero.hitBox());
    hero.setHitBox();
    EXPECT_EQ(hero.hitBox(), hero.box());
}

} // namespace
} // namespace limner
