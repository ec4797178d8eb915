// Prediction among shared solids: lifts, crates and knock-back.
#include "net/raw_client.hpp"
#include "net/yard.hpp"

namespace limner::net {
namespace {

struct Riding : InYard {
    Riding() : rider(enter("Rider", laggy)), watcher(enter("Watcher", laggy)) {
        yard->moves = rider.client->steer = watcher.client->steer = runAndJump;
        for (World* world : {static_cast<World*>(yard), rider.world.get(), watcher.world.get()})
            world->spawn(8000, 40, "gray", -4000, 500).solid = Solid::Block;
        move::teleport(*inRoom(watcher).body, -300, 468);
    }

    Component& shareSolid(Solid solid, const Rect& box) {
        Component& made = yard->spawn(box.width, box.height, "red", box.x, box.y);
        made.solid = solid;
        yard->share(made, 2);
        return made;
    }
    /// A lift that swings 240 pixels that way and back in 4 seconds, with the rider on it.
    Component& startLift(Solid solid, Point way) {
        Component& lift = shareSolid(solid, {100, 300, 96, 12});
        move::teleport(*inRoom(rider).body, 132, 260);
        run(1.5);
        yard->onUpdate = [&lift, way, tick = 0]() mutable {
            const Point at = Point{100, 300} + way * (120 - 120 * trig::cos(++tick * trig::pi / 120));
            lift.x = at.x;
            lift.y = at.y;
        };
        return lift;
    }
    static Component& solidOn(const Machine& machine) {
        for (Component& each : machine.client->seen())
            if (shared(each).kind == 2) return each;
        throw std::logic_error("it is not in sight");
    }
    static double slip(const Component& body, const Component& lift) {
        return trig::length({body.x - lift.x - 32, body.y + 32 - lift.y});
    }

    Machine& rider;
    Machine& watcher;
};

struct RidingLifts : Riding, testing::WithParamInterface<std::pair<Solid, Point>> {};

TEST_P(RidingLifts, ARiderStaysOnTheLiftOnEveryScreenAndInTheRoomWithNoCorrection) {
    const Component& lift = startLift(GetParam().first, GetParam().second);
    const int before = rider.client->traffic().corrections;
    double own = 0, others = 0, room = 0;
    for (int tick = 0; tick < 600; ++tick) {
        run(1.0 / 60);
        own = std::max(own, slip(*rider.client->body(), solidOn(rider)));
        others = std::max(others, slip(*bodyOf(rider, watcher), solidOn(watcher)));
        room = std::max(room, slip(*inRoom(rider).body, lift));
        ASSERT_TRUE(rider.client->body()->onGround()) << tick;
    }
    EXPECT_LT(own, 0.5);
    EXPECT_LT(others, 1);
    EXPECT_LT(room, 1);
    EXPECT_LE(rider.client->traffic().corrections - before, 2); // a late snapshot may leave the client to guess
}

TEST_P(RidingLifts, JumpsOnItAreReplayedAgainstTheLiftAsItWas) {
    startLift(GetParam().first, GetParam().second);
    Component& body = *inRoom(rider).body;
    // The room keeps changing a value, so the client replays its inputs after every snapshot.
    yard->onSteer = [&](Player&, const Controls&) { ++shared(body).values[1]; };
    const int before = rider.client->traffic().corrections;
    for (int jump = 0; jump < 8; ++jump) {
        rider.controls.buttons = 1;
        run(0.1);
        rider.controls.buttons = 0;
        run(0.9);
    }
    EXPECT_LE(rider.client->traffic().corrections - before, 2);
}

INSTANTIATE_TEST_SUITE_P(Ways, RidingLifts,
                         testing::Values(std::pair(Solid::Block, Point{1, 0}), std::pair(Solid::Block, Point{0, -1}),
                                         std::pair(Solid::OneWay, Point{0, -1})));

TEST_F(Riding, AHiddenPagesBodyStaysOnItsLift) {
    const Component& lift = startLift(Solid::Block, {1, 0});
    run(0.7);
    rider.hidden = true;
    run(5);
    EXPECT_LT(slip(*inRoom(rider).body, lift), 2);
    rider.hidden = false;
    run(1.5);
    EXPECT_LT(slip(*rider.client->body(), solidOn(rider)), 2);
}

TEST_F(Riding, OneWhoWalksOffALiftEndsWhereItsOwnScreenHasIt) {
    startLift(Solid::Block, {1, 0});
    run(1);
    rider.controls.move = {-1, 0};
    run(0.5);
    rider.controls.move = {};
    run(3);
    EXPECT_EQ(inRoom(rider).body->x, rider.client->body()->x);
    EXPECT_EQ(inRoom(rider).body->y, 468);
}

TEST_F(Riding, AClientThatNamesAnOldMomentIsStillStoppedByADoorThatHasShut) {
    Component& door = shareSolid(Solid::Block, {400, 0, 20, 200});
    run(1);
    door.y = 300;
    run(longestSceneryRewind + 0.1);
    RawClient cheat(*this);
    run(0.1);
    Component& body = *yard->players().back()->body;
    move::teleport(body, 360, 468);
    Update update;
    update.steering = {std::vector<Input>(3, Input::of({{1, 0}}, 0))};
    for (int packet = 0; packet < 20; ++packet, run(0.05)) cheat.send(update);
    EXPECT_EQ(body.x, 368);
}

TEST_F(Riding, APushedCrateMovesEvenlyOnThePushersScreenAndEndsWhereTheRoomHasIt) {
    for (const double x : {200, 260}) {
        Component& crate = shareSolid(Solid::Block, {x, 460, 40, 40});
        crate.pushable = crate.physics = true;
        crate.gravity = 0.5;
        crate.collide = Collide::Slide;
    }
    run(2);
    const int before = rider.client->traffic().corrections;
    const Component& body = *rider.client->body();
    const Component& crate = solidOn(rider);
    rider.controls.move = {1, 0};
    double last = body.x;
    rider.tick = [&] {
        rider.client->update(rider.controls);
        EXPECT_EQ(body.x - std::exchange(last, body.x), 4 * rider.controls.move.x);
        EXPECT_EQ(crate.x, std::max(body.x + 32, 200.0));
    };
    run(2);
    rider.controls.move = {};
    run(2);
    EXPECT_GT(crate.x, 560);
    EXPECT_EQ(solidOn(watcher).x, crate.x);
    EXPECT_EQ(rider.client->traffic().corrections, before);
}

TEST_F(Riding, KnockBackShowsNoJump) {
    run(2);
    Component& body = *inRoom(rider).body;
    body.speedX = 9;
    body.gravitySpeed = -6;
    shared(body).fields.set("stun", 25);
    double longest = 0;
    rider.tick = [&] {
        const double from = rider.client->body()->x;
        rider.client->update({});
        longest = std::max(longest, std::abs(rider.client->body()->x - from));
    };
    run(2);
    EXPECT_GT(longest, 9);
    EXPECT_LT(longest, 18);
    EXPECT_EQ(rider.client->body()->x, body.x);
    EXPECT_EQ(body.x, 100 + 25 * 9);
}

TEST_F(Riding, AThinSensorFeelsABodyThatCrossesItBetweenTwoTicks) {
    int entered = 0;
    yard->spawn(1, 100, "red", 600, 400).onEnter([&](Component&, Component&) { ++entered; });
    yard->moves = rider.client->steer = [](Component& body, const Controls& controls) {
        runAndJump(body, controls);
        body.speedX *= 7;
    };
    run(2);
    for (int crossing = 0; crossing < 6; ++crossing) {
        rider.controls.move.x = crossing % 2 == 0 ? 1 : -1;
        run(0.55);
    }
    run(0.3);
    EXPECT_EQ(entered, 6);
}

TEST_F(Riding, AClientKnowsTheRoomsTick) {
    run(4);
    double predicted = 0;
    rider.tick = [&] {
        rider.client->update({.buttons = static_cast<std::uint16_t>(predicted == 0 ? 2 : 0)});
        if (predicted == 0) predicted = rider.client->roomTick();
    };
    double arrived = 0;
    yard->onSteer = [&](Player&, const Controls& controls) {
        arrived = controls.pressed == 2 ? double(yard->frameNo()) : arrived;
    };
    run(0.5);
    EXPECT_NEAR(predicted, arrived, 3);
    EXPECT_NEAR(rider.client->shownTick(), double(yard->frameNo()) - 10, 4);
}

} // namespace
} // namespace limner::net
