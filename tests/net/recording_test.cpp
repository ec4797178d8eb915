// Spectators, and matches that are recorded and played again.
#include "net/yard.hpp"

namespace limner::net {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

/// A match that depends on chance, rewinding, messages and lasting data.
struct Skirmish : Room {
    explicit Skirmish(double speed = 9) : Room({.spectators = 1, .records = true}), shotSpeed(speed) {}

    void join(Player& player) override {
        player.body = spawn(32, 32, "gold", random.range(0, 200), random.range(0, 200));
        shared(*player.body).ownerFields.set("pin", 1234);
        storage.add("visits", 1, {}, [this](const StoredValue& visits) { spawn(5, 5, "red", visits.number(), 0); });
    }
    void steer(Player& /*player*/, Component& body, const Controls& controls) override {
        walk(body, controls);
        if (controls.pressed != 0) launch(body, {.speed = trig::direction(controls.aim) * shotSpeed, .life = 30});
    }
    void hit(Player& player, Component& shot, Component& /*target*/) override {
        player.score += random.integer(1, 9);
        shot.destroy();
    }
    void receive(Player& from, const Message& /*message*/) override { from.body->x += 1; }
    void leave(Player& player) override { tally += player.name + "=" + std::to_string(player.score) + " "; }

    double shotSpeed;
    std::string tally;
};

struct Recording : InYard {
    Recording() {
        lobby->host("skirmish", [this] {
            return std::shared_ptr<Room>(new Skirmish, [this](Skirmish* room) {
                tally = room->tally;
                delete room;
            });
        });
    }
    ~Recording() override { lobby.reset(); }

    /// Three play for a while, with a dropped connection and a reload, and leave. Gives the recording.
    std::string playMatch() {
        std::vector<Machine*> players;
        for (const char* name : {"Red", "Blue", "Gold"})
            players.push_back(&add({.game = "skirmish", .name = name, .token = "secret of "s + name}, laggy));
        for (int turn = 0; turn < 150; ++turn, run(0.1)) {
            for (Machine* machine : players) {
                const Point way =
                    machine->client->body() ? Point{100, 100} - machine->client->body()->center() : Point{};
                machine->controls = {way * 0.01 + trig::direction(random.range(0, 7)), random.range(0, 7),
                                     static_cast<std::uint16_t>(turn % 2)};
            }
            if (turn == 40) players[0]->pipe().cut();
            if (turn == 60) players[1] = &load(unload(*players[1]), {.game = "skirmish", .token = "secret of Blue"});
            if (turn % 30 == 0) players[2]->client->send({"nudge"});
        }
        for (Machine* machine : players) machine->client->leave();
        run(1);
        EXPECT_EQ(recordings.size(), 1U);
        return recordings.begin()->second;
    }
    Machine& watch(const std::string& room) {
        Machine& machine = add({.game = "skirmish", .room = room, .spectates = true});
        run(1);
        return machine;
    }

    std::string tally;
};

TEST_F(Recording, AMatchIsReplayedExactlyAndItsFileHasNoSecret) {
    identify = [](std::string_view credential) { return Identity{.id = std::string(credential.substr(10))}; };
    const std::string recording = playMatch();
    EXPECT_THAT(recordings.begin()->first, testing::MatchesRegex("skirmish-[0-9]+-[0-9a-fA-F]{8}\\.match"));
    EXPECT_EQ(recording.find("secret"), std::string::npos);
    EXPECT_THAT(tally, testing::Not(HasSubstr("=0 ")));

    Replay replay(recording, [] { return std::make_unique<Skirmish>(); });
    while (replay.step()) {
    }
    EXPECT_EQ(replay.problem(), "");
    EXPECT_GT(replay.room().frameNo(), 880U);
    EXPECT_EQ(dynamic_cast<Skirmish&>(replay.room()).tally, tally);
}

TEST_F(Recording, OtherCodeIsNoticedAndACutOrDamagedFileIsSafe) {
    const std::string recording = playMatch();
    const auto problemOf = [](std::string_view bytes, double speed = 9) -> std::string {
        try {
            Replay replay(bytes, [speed] { return std::make_unique<Skirmish>(speed); });
            while (replay.step()) {
            }
            return replay.problem();
        } catch (const std::exception& error) {
            return error.what();
        }
    };
    EXPECT_THAT(problemOf(recording, 8), HasSubstr("the replay differs from the match by tick "));
    EXPECT_EQ(problemOf(std::string_view(recording).substr(0, recording.size() / 2)), "");
    EXPECT_EQ(problemOf("hello"), "cannot replay the match: it is not a recorded match");
    EXPECT_THAT(problemOf("LIMNER MATCH\2"), HasSubstr("from a newer Limner"));
    for (int trial = 0; trial < 100; ++trial) {
        std::string damaged = recording.substr(0, 4000);
        damaged[random.integer(0, 3999)] = static_cast<char>(random.integer(0, 255));
        EXPECT_LT(problemOf(damaged).size(), 200U);
    }
}

TEST_F(Recording, ASpectatorSeesAllThatIsPublicAndTakesNoPart) {
    Machine& early = watch("");
    EXPECT_EQ(early.client->problem(), "nobody is playing in that room");
    Machine& red = enter("Red", {}, "skirmish");
    red.controls.move = {1, 0};
    run(6);
    ASSERT_EQ(early.client->status(), Status::Connected);
    EXPECT_EQ(early.client->me(), nullptr);
    EXPECT_EQ(red.client->players().size(), 1U);
    const Component& body = *early.client->players().at(0).body;
    EXPECT_GT(body.x, 1200);
    EXPECT_TRUE(shared(body).ownerFields.empty());

    early.client->chat("psst");
    EXPECT_EQ(watch("").client->problem(), "the room has all the spectators that it allows");
    EXPECT_THAT(red.events, testing::IsEmpty());
    red.client->leave();
    run(1);
    EXPECT_EQ(early.client->problem(), "the match is over");
    EXPECT_THAT(reports.take(), testing::Contains(HasSubstr("a spectator can only watch")));

    enter("Blue");
    Machine& unwanted = add({.game = "yard", .spectates = true});
    run(1);
    EXPECT_EQ(unwanted.client->problem(), "the room allows no spectators");
}

TEST_F(Recording, AServerPlaysARecordingToSpectatorsInItsOwnTime) {
    lobby->offerReplay(std::make_shared<std::string>(playMatch()));
    const std::string played = std::exchange(tally, "");
    advanceRate = 240;
    Machine& viewer = watch("replay");
    run(9);
    EXPECT_EQ(viewer.client->players().size(), 3U);
    EXPECT_NEAR(viewer.client->shownTick(), 600, 20);
    run(7);
    EXPECT_EQ(viewer.client->problem(), "the match is over");
    EXPECT_EQ(tally, played);
    EXPECT_THAT(reports.take(), testing::Contains("cannot play: the match is over"));
}

} // namespace
} // namespace limner::net
