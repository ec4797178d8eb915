#include "net/yard.hpp"
#include "support/level.hpp"

#include <set>

namespace limner::net {
namespace {

using Prediction = InYard;

TEST_F(Prediction, AMoveShowsInTheSameTickAndTheRoomComesToTheSameBits) {
    Machine& red = enter("Red", laggy);
    const Component& body = *red.client->body();
    red.world->step([&](double) { red.client->update({{1, 0}}); });
    EXPECT_EQ(at(body), (Point{104, 100}));
    EXPECT_EQ(at(*inRoom(red).body), (Point{100, 100}));

    for (int i = 0; i < 300; ++i) {
        red.controls = {{random.range(-1, 1), random.range(-1, 1)}, random.range(-4, 4)};
        run(random.range(0, 0.1));
    }
    red.controls = {};
    run(0.5);
    EXPECT_EQ(at(body), at(*inRoom(red).body));
    EXPECT_EQ(red.client->traffic().corrections, 0);
    EXPECT_NEAR(red.client->ping(), 160, 25);
}

void runAndJump(Component& body, const Controls& controls) {
    int& airJumps = shared(body).values[0];
    body.speedX = controls.move.x * 3;
    if (body.onGround() || body.onWall() != 0) airJumps = 2;
    if ((controls.pressed & 1) != 0 && airJumps > 0) {
        --airJumps;
        body.gravitySpeed = -6;
    }
    if ((controls.pressed & 2) != 0) body.dropThrough();
    body.height = (controls.buttons & 4) != 0 ? 8 : 14;
}

TEST_F(Prediction, APlatformerOnSlopesAndPlanksNeedsNoCorrectionEvenWhenItIsReplayed) {
    const std::vector<std::string> plan{"################", "#              #",  "#   ===    ==  #",
                                        "#              #", "#  /#\\   ab#   #", "################"};
    Machine& red = enter("Red", laggy);
    const TileMap here = levelOf(*red.world, plan);
    const TileMap there = levelOf(*yard, plan);
    inRoom(red).body->destroy();
    Component hero = walker(20, 20);
    yard->add(hero);
    inRoom(red).body = hero;
    yard->moves = red.client->steer = runAndJump;
    run(2);

    // A value that the room alone changes brings a correction, and so a replay, with every snapshot.
    int jumps = 0;
    yard->onSteer = [&](Player&, const Controls& controls) { jumps += controls.pressed & 1; };
    yard->onUpdate = [&] { ++shared(hero).values[1]; };
    for (int i = 0; i < 300; ++i) {
        red.controls = {{random.range(-1, 1), 0}, 0, static_cast<std::uint16_t>(random.integer(0, 7))};
        run(random.range(0, 0.3));
    }
    red.controls = {};
    run(2);
    EXPECT_GT(jumps, 40);
    EXPECT_EQ(red.client->traffic().corrections, 0);
    EXPECT_EQ(at(*red.client->body()), at(hero));
    EXPECT_TRUE(red.client->body()->onGround());
}

TEST_F(Prediction, ASmallCorrectionIsFadedInAndALongOneIsATeleport) {
    Machine& red = enter("Red", laggy);
    const Component& body = *red.client->body();
    double longest = 0;
    red.tick = [&] {
        const double before = body.x;
        red.client->update({});
        longest = std::max(longest, std::abs(body.x - before));
    };
    inRoom(red).body->x += 30;
    run(1.5);
    EXPECT_EQ(body.x, 130);
    EXPECT_LE(longest, 6);
    EXPECT_EQ(red.client->traffic().corrections, 1);

    move::teleport(*inRoom(red).body, 630, 100);
    run(0.3);
    EXPECT_EQ(longest, 500);
}

TEST_F(Prediction, AWallThatOnlyTheRoomKnowsStillStopsIt) {
    Machine& red = enter("Red", laggy);
    Component wall = solidBox({200, 0, 10, 300});
    yard->add(wall);
    inRoom(red).body->collide = Collide::Slide;
    red.controls.move.x = 1;
    run(2);
    red.controls = {};
    run(1.5);
    EXPECT_EQ(red.client->body()->x, 168);
    EXPECT_GT(red.client->traffic().corrections, 0);
}

TEST_F(Prediction, ALiftCarriesABodyOnceInEachTickHoweverItsInputsBunch) {
    Machine& red = enter("Red", laggy);
    Component lift = solidBox({0, 132, 300, 10});
    yard->add(lift);
    yard->share(lift);
    Component& hero = *inRoom(red).body;
    hero.physics = true;
    hero.gravity = 0.5;
    hero.collide = Collide::Slide;
    run(1);
    lift.speedX = 1;
    lift.speedY = -0.5;
    run(3);
    lift.stopMove();
    run(2);
    EXPECT_NEAR(hero.x - lift.x, 100, 1e-6);
    EXPECT_NEAR(hero.y + 32, lift.y, 1e-6);
    EXPECT_EQ(at(*red.client->body()), at(hero));
}

TEST_F(Prediction, ABodyWhoseClientFallsSilentStopsWalkingAndGoesOnFalling) {
    Machine& red = enter("Red");
    Component& hero = *inRoom(red).body;
    hero.physics = true;
    hero.gravity = 0.1;
    red.controls.move.x = 1;
    run(0.5);
    red.hidden = true;
    run(0.1);
    const Point stalled = at(hero);
    run(1);
    EXPECT_EQ(hero.x, stalled.x);
    EXPECT_GT(hero.y, stalled.y + 100);
}

TEST_F(Prediction, AStallOfAThirdOfASecondOrADriftingClockLosesNoInput) {
    Machine& red = enter("Red", laggy);
    red.controls.move.x = 1;
    red.pace = 1.001;
    run(120);
    red.pipe().upStalled = true;
    run(0.3);
    red.pipe().upStalled = false;
    run(5);
    EXPECT_EQ(red.client->traffic().corrections, 0);
}

TEST_F(Prediction, ANewBodyTakesOverAndWithoutSteerItIsShownLikeAnyOther) {
    Machine& red = enter("Red", laggy);
    Component& old = *inRoom(red).body;
    inRoom(red).body = yard->spawn(16, 16, "blue", 300, 300);
    run(1);
    red.controls.move.y = 1;
    run(0.5);
    red.controls = {};
    red.client->steer = {};
    run(1);
    EXPECT_EQ(red.client->body()->width, 16);
    EXPECT_EQ(at(*red.client->body()), at(*inRoom(red).body));
    EXPECT_NEAR(inRoom(red).body->y, 420, 5);
    EXPECT_EQ(at(old), (Point{100, 100}));
    EXPECT_EQ(red.client->seen().count(), 1);
}

TEST_F(Prediction, ABodyThatTheRoomPushesIsStoppedByWalls) {
    Machine& red = enter("Red");
    Component wall = solidBox({200, 0, 10, 300});
    yard->add(wall);
    Component& body = *inRoom(red).body;
    body.collide = Collide::Slide;
    run(0.1);
    yard->onUpdate = [&] { body.x += 8; };
    run(1);
    EXPECT_EQ(body.x, 168);
}

TEST_F(Prediction, OnlyTheRoomCanDestroyAPlayersBody) {
    Machine& red = enter("Red");
    Component door = solidBox({200, 0, 10, 300});
    Component wall = solidBox({600, 0, 10, 300});
    red.world->add(door);
    yard->add(wall);
    inRoom(red).body->collide = Collide::Destroy;
    run(0.5);
    red.client->body()->destroy();
    red.controls.move.x = 1;
    run(1.5);
    ASSERT_TRUE(red.client->body());
    EXPECT_GT(red.client->body()->x, 400);
    run(1.5);
    EXPECT_FALSE(inRoom(red).body || red.client->body());
}

using Interpolation = InYard;

TEST_F(Interpolation, ATeleportIsNotInterpolated) {
    Machine& red = enter("Red", laggy);
    Machine& blue = enter("Blue", laggy);
    std::set<double> shown;
    blue.tick = [&] {
        blue.client->update({});
        shown.insert(bodyOf(red, blue)->x);
    };
    for (const double x : {110, 700, 100}) {
        move::teleport(*inRoom(red).body, x, 100);
        run(0.5);
    }
    EXPECT_THAT(shown, ElementsAre(100, 110, 700));
}

TEST_F(Interpolation, ATurnTakesTheShortWayRound) {
    Machine& red = enter("Red");
    Machine& blue = enter("Blue");
    red.controls.aim = 3;
    run(0.5);
    double nearest = 3;
    blue.tick = [&] {
        blue.client->update({});
        nearest = std::min(nearest, std::abs(bodyOf(red, blue)->angle));
    };
    red.controls.aim = -3;
    run(0.5);
    EXPECT_NEAR(nearest, 3, 0.01);
    EXPECT_NEAR(bodyOf(red, blue)->angle, -3, 0.01);
}

TEST_F(Interpolation, AfterAStallItWaitsAndThenCatchesUpWithoutGoingBack) {
    Machine& red = enter("Red", laggy);
    Machine& blue = enter("Blue", laggy);
    red.controls.move.x = 1;
    run(1);
    blue.tick = [&] {
        const double before = bodyOf(red, blue)->x;
        blue.client->update({});
        EXPECT_GE(bodyOf(red, blue)->x, before);
    };
    for (const double stall : {0.2, 1.5}) {
        blue.pipe().downStalled = true;
        run(stall);
        blue.pipe().downStalled = false;
        run(1);
        EXPECT_LT(blue.client->traffic().delay, 160);
        EXPECT_LT(inRoom(red).body->x - bodyOf(red, blue)->x, 4 * 60 * 0.35);
        move::teleport(*inRoom(blue).body, inRoom(red).body->x, 100);
    }
}

using Rewind = InYard;

TEST_F(Rewind, ShowsTheRoomExactlyWhatThePlayerSawAndPutsItBack) {
    Machine& red = enter("Red", laggy);
    Machine& blue = enter("Blue", laggy);
    blue.tick = [&] { blue.client->update({trig::direction(now * 3), now}); };
    run(3);
    std::vector<Point> saw;
    std::vector<Point> judged;
    red.tick = [&] {
        red.client->update({.buttons = 1});
        saw.push_back(at(*red.client->seen().begin()));
    };
    yard->onSteer = [&](Player& player, const Controls& controls) {
        if (controls.buttons == 0) return;
        const Point before = at(*inRoom(blue).body);
        yard->rewind(player, [&](const Group<>& seen) {
            ASSERT_EQ(seen.count(), 1);
            judged.push_back(at(*seen.begin()));
        });
        EXPECT_EQ(at(*inRoom(blue).body), before);
    };
    run(10);
    ASSERT_GT(judged.size(), 580);
    int differing = 0;
    for (std::size_t i = 0; i < judged.size(); ++i) differing += trig::length(judged[i] - saw[i]) > 1e-6;
    EXPECT_LE(differing, 3); // a tick in which a snapshot is late shows a guess
}

TEST_F(Rewind, GoesBackAQuarterOfASecondAtMostAndKeepsWhatTheJudgeMoves) {
    Machine& red = enter("Red", {0.4, 0});
    Component& puck = yard->spawn(8, 8, "red", 0, 0);
    puck.speedX = 1;
    yard->share(puck);
    run(2);
    const double x = puck.x;
    yard->rewind(inRoom(red), [&](const Group<>&) { EXPECT_EQ(puck.x, x - 15); });
    EXPECT_EQ(puck.x, x);
    yard->rewind(inRoom(red), [&](const Group<>&) { puck.y += 5; });
    EXPECT_EQ(at(puck), (Point{x, 5}));
    yard->rewind(inRoom(red), [&](const Group<>&) { move::teleport(puck, x - 20, 8); });
    EXPECT_EQ(at(puck), (Point{x - 20, 8}));
}

TEST_F(Rewind, LeavesOutWhatThePlayerCouldNotYetSee) {
    Machine& red = enter("Red", laggy);
    yard->share(yard->spawn(8, 8, "red", 0, 0));
    const auto seenCount = [&] {
        std::size_t count = 9;
        yard->rewind(inRoom(red), [&](const Group<>& seen) { count = seen.count(); });
        return count;
    };
    run(0.1);
    EXPECT_EQ(seenCount(), 0);
    run(0.4);
    EXPECT_EQ(seenCount(), 1);
}

} // namespace
} // namespace limner::net
