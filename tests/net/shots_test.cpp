// Shots and cues that a client predicts.
#include "net/yard.hpp"

namespace limner::net {
namespace {

constexpr int bullet = 3;

/// Walks, and fires five shots a second while a button is down.
void walkAndFire(Component& body, const Controls& controls) {
    body.speedX = controls.move.x * 4;
    body.speedY = controls.move.y * 4;
    Fields& own = shared(body).ownerFields;
    if (own.number("reload") > 0) return void(own.add("reload", -1));
    if (controls.buttons == 0) return;
    own.set("reload", 11);
    launch(body, {.kind = bullet, .speed = trig::direction(controls.aim) * 9, .life = 40});
}

struct Shooting : InYard {
    Machine& arm(const std::string& name) {
        Machine& machine = enter(name, laggy);
        yard->moves = machine.client->steer = walkAndFire;
        run(0.5);
        return machine;
    }
    static std::vector<Component*> shotsOn(const Machine& machine) {
        std::vector<Component*> shots;
        for (Component& each : machine.client->seen())
            if (shared(each).kind == bullet) shots.push_back(&each);
        return shots;
    }
    void fireOnce(Machine& machine) {
        machine.controls.buttons = 1;
        runUntil([&] { return !shotsOn(machine).empty(); });
        machine.controls.buttons = 0;
    }
};

TEST_F(Shooting, AClientThatTrustsNoLooksKeepsTheColorThatItGaveItsOwnShot) {
    Machine& red = arm("Red");
    red.client->trustLooks = false;
    red.client->make = [&](const Shared&) -> Component& { return red.world->spawn(8, 8, "blue"); };
    fireOnce(red);
    run(0.4);
    EXPECT_EQ(shotsOn(red).at(0)->color, Color("blue"));
}

TEST_F(Shooting, AShotLeavesTheMuzzleAtOnceAndIsOneComponentForAllItsFlight) {
    Machine& red = arm("Red");
    Machine& blue = arm("Blue");
    move::teleport(*inRoom(blue).body, 100, 400);
    int appeared = 0, vanished = 0;
    red.client->onAppear = [&](Component&) { ++appeared; };
    red.client->onVanish = [&](Component&) { ++vanished; };
    const std::uint64_t tick = red.world->frameNo();
    fireOnce(red);
    EXPECT_EQ(red.world->frameNo(), tick + 1);
    const Ref<> shot = *shotsOn(red)[0];
    EXPECT_EQ(shot->center(), (Point{116 + 9, 116}));

    int seenByBlue = 0;
    for (double x = shot->x; shot; x += 9) {
        ASSERT_EQ(shot->x, x);
        ASSERT_EQ(shotsOn(red).size(), 1U);
        seenByBlue += static_cast<int>(shotsOn(blue).size());
        runUntil([&, now = red.world->frameNo()] { return red.world->frameNo() > now; });
    }
    for (int i = 0; i < 60; ++i, run(1.0 / 60)) {
        ASSERT_THAT(shotsOn(red), testing::IsEmpty());
        for (const Component* copy : shotsOn(blue)) seenByBlue += std::abs(copy->y - 112) < 0.2 ? 1 : 1000;
    }
    EXPECT_NEAR(seenByBlue, 40, 4);
    EXPECT_EQ(appeared, 1);
    EXPECT_EQ(vanished, 1);
}

TEST_F(Shooting, AReplayFiresNothingAgainAndPlaysNoCueAgain) {
    Machine& red = arm("Red");
    Machine& blue = arm("Blue");
    yard->moves = red.client->steer = [](Component& body, const Controls& controls) {
        if (controls.pressed != 0) cue(body, "bang");
        if (controls.pressed != 0) launch(body, {.kind = bullet, .speed = {0, 5}, .life = 30});
    };
    yard->onUpdate = [&] { ++shared(*inRoom(red).body).values[0]; };
    int shots = 0;
    red.client->onAppear = [&](Component&) { ++shots; };
    for (Machine* machine : {&red, &blue}) {
        machine->events.clear();
        machine->client->onCue = [machine](Component&, std::string_view name) { machine->events.emplace_back(name); };
    }
    for (std::size_t shot = 1; shot <= 5; ++shot) {
        fireOnce(red);
        EXPECT_EQ(red.events.size(), shot);
        run(1);
    }
    cue(*inRoom(red).body, "ouch");
    run(1);
    EXPECT_EQ(shots, 5);
    for (const Machine* machine : {&red, &blue})
        EXPECT_THAT(machine->events, testing::ElementsAre("bang", "bang", "bang", "bang", "bang", "ouch"));
}

TEST_F(Shooting, AShotThatTheRoomRefusesGoesAndOneThatItTurnsFollowsTheRoom) {
    Machine& red = arm("Red");
    const auto slow = [](Component& body, const Controls& controls) {
        if (controls.pressed != 0) launch(body, {.kind = bullet, .speed = {2, 0}, .life = 600});
    };
    red.client->steer = slow;
    yard->moves = walk;
    fireOnce(red);
    run(1);
    EXPECT_THAT(shotsOn(red), testing::IsEmpty());

    yard->moves = slow;
    fireOnce(red);
    const Ref<> shot = *shotsOn(red)[0];
    run(1);
    Component* real = nullptr;
    yard->forEach([&](Component& each) { real = shared(each).kind == bullet ? &each : real; });
    real->speedX = 0;
    real->speedY = 2;
    run(2);
    ASSERT_THAT(shotsOn(red), testing::ElementsAre(shot.get()));
    EXPECT_NEAR(shot->x, real->x, 5);
    real->destroy();
    run(0.5);
    EXPECT_FALSE(shot);
}

TEST_F(Shooting, AWallStopsAShotAndItsPlayersOwnSolidBodyDoesNot) {
    Machine& red = arm("Red");
    arm("Blue");
    inRoom(red).body->solid = Solid::Block;
    for (World* world : {static_cast<World*>(yard), red.world.get()})
        world->spawn(2, 100, "gray", 180, 50).solid = Solid::Block;
    int hits = 0;
    yard->onHit = [&](Player&, Component&, Component&) { ++hits; };
    double end = 0;
    red.client->onVanish = [&](Component& shot) { end = shot.x + shot.width; };
    run(1);
    fireOnce(red);
    run(1.5);
    EXPECT_NEAR(end, 180, 0.01);
    EXPECT_EQ(hits, 0);
}

TEST_F(Shooting, InARoomOfSixteenWhoAllFireTheHitsOnScreenCountWithinThreeKilobytesASecond) {
    std::vector<Machine*> players;
    int onScreen = 0, counted = 0, agreed = 0;
    std::map<std::pair<PlayerId, PlayerId>, std::pair<int, int>> tally; // on screen, and in the room
    for (int i = 0; i < 16; ++i) {
        Machine& machine = *players.emplace_back(&add({.game = "yard"}, laggy));
        machine.client->steer = walkAndFire;
        machine.client->onHit = [&](Component& shot, Component& target) {
            ++tally[{shared(shot).owner, shared(target).owner}].first;
            shot.destroy();
        };
    }
    run(1);
    yard->moves = walkAndFire;
    yard->onHit = [&](Player& player, Component& shot, Component& target) {
        ++tally[{player.id, shared(target).owner}].second;
        shot.destroy();
    };
    for (Player* player : yard->players()) move::teleport(*player->body, random.range(0, 600), random.range(0, 400));
    run(3);

    const Traffic before = players[0]->client->traffic();
    constexpr int seconds = 20;
    for (int turn = 0; turn < seconds * 10; ++turn, run(0.1)) {
        for (Machine* machine : players) {
            const Point centre = machine->client->body()->center();
            if (random.chance(0.1))
                machine->controls.move =
                    trig::direction(trig::atan2(200 - centre.y, 300 - centre.x) + random.range(-1.5, 1.5));
            machine->controls.aim = random.range(-trig::pi, trig::pi);
            machine->controls.buttons = 1;
        }
    }
    const Traffic after = players[0]->client->traffic();
    for (Machine* machine : players) machine->controls = {};
    run(2);
    for (const auto& [pair, hits] : tally) {
        onScreen += hits.first;
        counted += hits.second;
        agreed += std::min(hits.first, hits.second);
    }
    RecordProperty("hits", std::to_string(agreed) + " of " + std::to_string(onScreen));
    RecordProperty("bytesPerSecond", static_cast<int>((after.bytesIn - before.bytesIn) / seconds));
    EXPECT_GT(onScreen, 400);
    EXPECT_GE(agreed, 0.99 * onScreen);
    EXPECT_LE(counted, 1.01 * onScreen);
    EXPECT_EQ(after.corrections, before.corrections);
    EXPECT_LT((after.bytesIn - before.bytesIn) / seconds, 3000 - 4 * snapshotRate); // less the WebSocket's framing
}

TEST_F(Shooting, AShotFliesOnWhenItsPlayerLeavesAndLaunchOutsideSteerIsReported) {
    Machine& red = arm("Red");
    Machine& blue = arm("Blue");
    fireOnce(red);
    run(0.2);
    red.client->leave();
    run(0.3);
    EXPECT_EQ(shotsOn(blue).size(), 1U);
    run(1);
    EXPECT_THAT(shotsOn(blue), testing::IsEmpty());
    EXPECT_THAT(shotsOn(red), testing::IsEmpty());

    EXPECT_EQ(launch(*inRoom(blue).body, {}), nullptr);
    EXPECT_THAT(reports.take(), testing::ElementsAre(testing::HasSubstr("while steer runs")));
}

} // namespace
} // namespace limner::net
