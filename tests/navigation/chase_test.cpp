#include "navigation/walking.hpp"
#include "support/allocations.hpp"

#include <deque>

namespace limner {
namespace {

/// Two halls with a door of one tile between them. The hero is in the right one.
struct Halls {
    Halls() {
        std::vector<std::string> plan(22, "#              #              #");
        plan.front() = plan.back() = std::string(31, '#');
        plan[door.ty][door.tx] = ' ';
        map = levelOf(world, plan);
        hero.setCenter(tileCenter(23, 10));
        world.add(hero);
    }

    Component& addChaser(Point at, double side = 10, const ChaseOptions& options = {}) {
        Component& c = chasers.emplace_back(side, side);
        c.setCenter(at);
        world.add(c);
        move::chase(c, hero, 2, options);
        return c;
    }

    double smallestGap() const {
        double gap = infinity;
        for (const Component& a : chasers)
            for (const Component& b : chasers)
                if (&a < &b) gap = std::min(gap, trig::length(a.center() - b.center()));
        return gap;
    }

    static constexpr Cell door{15, 17};
    World world;
    TileMap map;
    Component hero{10, 10};
    std::deque<Component> chasers;
};

TEST(Chase, GoesStraightAtItsSpeedWithNoMapAndStopsExactlyThere) {
    World world;
    Component c(10, 10);
    world.add(c);
    move::chase(c, Point{305, 405}, 5);
    steps(world, 50);
    EXPECT_LT(trig::length(at(c) - Point{150, 200}), 1e-9);
    EXPECT_EQ(move::chaseStatus(c), ChaseStatus::Moving);
    steps(world, 52);
    EXPECT_LT(trig::length(at(c) - Point{300, 400}), 1e-9);
    EXPECT_EQ(move::chaseStatus(c), ChaseStatus::Arrived);
}

TEST(Chase, ArrivesAgainstASolidTargetWithASolidChildOfItsOwn) {
    World world;
    Component& c = world.spawn(20, 20);
    Component& shield = world.spawn(20, 4, "gray", 0, -4);
    Component& target = world.spawn(20, 20, "red", 300, 0);
    shield.solid = target.solid = Solid::Block;
    shield.attachTo(c);
    c.collide = Collide::Slide;
    move::chase(c, target, 4);
    steps(world, 100);
    EXPECT_EQ(move::chaseStatus(c), ChaseStatus::Arrived);
    EXPECT_NEAR(c.x, 280, 0.01);
}

TEST(Chase, WaitsAtAClosedDoorUntilItOpens) {
    Halls halls;
    Component door = solidBox(halls.map.cellBox(Halls::door.tx, Halls::door.ty));
    halls.world.add(door);
    const Component& c = halls.addChaser(tileCenter(3, 3));
    steps(halls.world, 20);
    EXPECT_EQ(move::chaseStatus(c), ChaseStatus::NoPath);
    EXPECT_EQ(c.center(), tileCenter(3, 3));
    door.solid = Solid::No;
    steps(halls.world, 260);
    EXPECT_EQ(move::chaseStatus(c), ChaseStatus::Arrived);
}

TEST(Chase, StopsAtItsDistanceOnlyWithNoWallBetween) {
    Halls halls;
    halls.hero.setCenter(tileCenter(17, 3));
    const Component& c = halls.addChaser(tileCenter(13, 3), 10, {.stopAt = 100});
    steps(halls.world, 300);
    EXPECT_EQ(move::chaseStatus(c), ChaseStatus::Arrived);
    EXPECT_NEAR(trig::length(c.center() - halls.hero.center()), 100, 0.001);
    EXPECT_GT(c.x, 16 * 16 - 0.001);
}

TEST(Chase, ACrowdGetsThroughADoorAndKeepsApart) {
    for (const auto& [collide, side] :
         {std::pair(Collide::No, 10), std::pair(Collide::Slide, 10), std::pair(Collide::No, 16)}) {
        Halls halls;
        for (int i = 0; i < 40; ++i) halls.addChaser(tileCenter(8, 8), side).collide = collide;
        for (int tick = 0; tick < 1200; ++tick) {
            halls.world.step();
            for (std::size_t i = tick % 8; i < halls.chasers.size(); i += 8)
                ASSERT_FALSE(halls.world.isSolid(halls.chasers[i].box()));
        }
        for (const Component& c : halls.chasers) ASSERT_LT(trig::length(c.center() - halls.hero.center()), 8 * side);
        EXPECT_GT(halls.smallestGap(), 0.8 * side);
        double speeds = 0;
        for (const Component& c : halls.chasers) speeds += trig::length({c.speedX, c.speedY});
        EXPECT_LT(speeds / 40, 0.2) << "it does not jitter";
    }
}

TEST(Chase, TwoThatMeetHeadOnPassEachOther) {
    World world;
    Component a(10, 10, "red", 0, 0);
    Component b(10, 10, "red", 200, 0);
    for (Component* c : {&a, &b}) {
        world.add(*c);
        move::chase(*c, Point{205 - c->x, 5}, 2);
    }
    steps(world, 130);
    EXPECT_EQ(move::chaseStatus(a), ChaseStatus::Arrived);
    EXPECT_EQ(move::chaseStatus(b), ChaseStatus::Arrived);
}

TEST(Chase, SolidChasersAndASolidTargetDoNotBlockTheWay) {
    Halls halls;
    halls.hero.solid = Solid::Block;
    Component& c = halls.addChaser(tileCenter(13, 10));
    c.solid = Solid::Block;
    c.collide = Collide::Slide;
    steps(halls.world, 200);
    EXPECT_TRUE(c.crashWith(halls.hero));
}

TEST(Chase, GoesByItsNewSizeWhenItShrinks) {
    Halls halls;
    Component& c = halls.addChaser(tileCenter(12, 17), 30);
    steps(halls.world, 5);
    EXPECT_EQ(move::chaseStatus(c), ChaseStatus::NoPath);
    c.width = c.height = 12;
    steps(halls.world, 150);
    EXPECT_EQ(move::chaseStatus(c), ChaseStatus::Arrived);
}

TEST(Chase, PausesWithItsSceneAndEndsWithEitherComponent) {
    Halls halls;
    Component& c = halls.addChaser(tileCenter(18, 3));
    halls.world.step();
    const Point before = at(c);
    halls.world.scene = 1;
    steps(halls.world, 5);
    EXPECT_EQ(at(c), before);
    halls.world.scene = 0;
    Component moved = std::move(halls.hero);
    halls.world.step();
    EXPECT_NE(at(c), before);

    moved.destroy();
    EXPECT_EQ(move::chaseStatus(c), ChaseStatus::None);
    halls.world.step();
    EXPECT_EQ((Point{c.speedX, c.speedY}), Point{});

    for (const auto end : {+[](Component& each) { each.destroy(); }, &move::stopChase}) {
        move::chase(c, tileCenter(20, 20), 1);
        end(c);
        halls.world.add(c);
        halls.world.step();
        EXPECT_EQ(move::chaseStatus(c), ChaseStatus::None);
        EXPECT_EQ(c.speedY, 0);
    }
}

TEST(Chase, ReportsBadInputAndSurvivesOddFields) {
    Halls halls;
    Component& c = halls.addChaser(tileCenter(18, 3));
    halls.addChaser(tileCenter(18, 3), 0);
    const Reports reports;
    move::chase(c, halls.hero, notANumber);
    move::chase(c, c, 1);
    move::chase(c, halls.hero, 1, {.spacing = -1});
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("speed is"), HasSubstr("itself"), HasSubstr("spacing is -1")));
    for (double* field : {&c.x, &c.width, &halls.hero.y}) {
        const double usual = *field;
        for (const double odd : {notANumber, infinity, 1e300, -1.0}) {
            *field = odd;
            steps(halls.world, 2);
            EXPECT_TRUE(std::isfinite(c.speedX + c.speedY));
        }
        *field = usual;
    }
    steps(halls.world, 120);
    EXPECT_TRUE(c.crashWith(halls.hero));
}

/// The hero walks to and fro through the door, a crate slides, a tile comes and goes, and chasers are replaced.
void playHalls(Halls& halls, Component& crate, int ticks) {
    steps(halls.world, ticks, [&](double) {
        const auto tick = static_cast<int>(halls.world.frameNo());
        const double wave = trig::sin(tick * trig::pi / 100);
        halls.hero.setCenter(tileCenter(Halls::door.tx, Halls::door.ty) + Point{150 * wave, 0});
        crate.y = 150 + 60 * wave;
        halls.map.add(tick / 50 % 2, 15, 4);
        Component& c = halls.chasers[tick % halls.chasers.size()];
        if (tick % 3 != 0) return;
        move::stopChase(c);
        c.setCenter(tileCenter(2 + tick % 25 / 2 * 2, 2));
        move::chase(c, halls.hero, 2);
    });
}

TEST(Chase, ASteadyGameAllocatesNothing) {
    Halls halls;
    Component crate = solidBox({100, 150, 30, 30});
    halls.world.add(crate);
    for (int i = 0; i < 50; ++i) halls.addChaser(tileCenter(2 + i % 10, 2 + i / 10), 6 + i % 3 * 7);
    playHalls(halls, crate, 800);
    const std::size_t before = allocationCount();
    playHalls(halls, crate, 200);
    EXPECT_EQ(allocationCount(), before);
}

} // namespace
} // namespace limner
