#include "arena/room.hpp"
#include "host/host.hpp"
#include "support/common.hpp"

#include <set>

namespace arena {
namespace {

constexpr net::Controls fireRight{.buttons = fireButton};

/// A room whose clock the test turns, with players whose controls it gives.
struct ArenaRoom : testing::Test {
    explicit ArenaRoom(int bots = 0) : room(bots, 16, 1) {}

    net::Player& enter(Point at) {
        net::Player& player = room.addBot("Puppet");
        move::teleport(*player.body, at.x - bodySide / 2, at.y - bodySide / 2);
        pass(6); // until it is in a snapshot
        return player;
    }
    void pass(int ticks, const std::function<void()>& each = [] {}) {
        for (const std::uint64_t end = room.frameNo() + ticks; room.frameNo() < end;) {
            each();
            for (const std::uint64_t tick = room.frameNo(); room.frameNo() == tick;)
                room.host().advance(now += room.deltaTime() / 2, ticksRun);
        }
    }
    void play(net::Player& player, const net::Controls& controls, int ticks = 1) {
        pass(ticks, [&] { room.play(player, controls); });
    }

    Reports reports;
    Room room;
    double now = 1;
    net::TickCount ticksRun;
};

TEST(ArenaRules, ThePlazaAndThePadsAreClearAndTheRimIsClosed) {
    World world;
    const auto walls = buildWalls(world);
    EXPECT_FALSE(world.isSolid(plaza));
    for (const Point pad : pads) EXPECT_FALSE(world.isSolid({pad.x - 48, pad.y - 48, 96, 96})) << pad;
    for (int degrees = 0; degrees < 360; ++degrees)
        EXPECT_TRUE(world.rayCast(plaza.center(), plaza.center() + trig::direction(trig::radians(degrees)) * 1420));
}

TEST(ArenaRules, ABeamStopsAtTheNearestWallOrBodyOrAtItsRange) {
    World world;
    const auto walls = buildWalls(world);
    Group<> targets(world);
    targets.spawn(40, 40, "red", 1100, 980);
    const Component& nearer = targets.spawn(40, 40, "red", 900, 980);
    targets.spawn(40, 40, "red", 740, 480); // behind a wall

    EXPECT_EQ(trace(world, {760, 1000}, 0, targets).victim.get(), &nearer);
    const Shot blocked = trace(world, {760, 760}, -trig::pi / 2, targets);
    EXPECT_TRUE(blocked.hitWall && !blocked.victim);
    EXPECT_EQ(blocked.to, (Point{760, 600}));
    const Shot spent = trace(world, {700, 800}, 0, targets);
    EXPECT_FALSE(spent.hitWall || spent.victim);
    EXPECT_EQ(spent.to, (Point{700 + beamRange, 800}));
}

TEST_F(ArenaRoom, ABodyRunsThroughOtherBodiesAndStopsAtAWall) {
    net::Player& runner = enter({760, 900});
    enter({760, 800});
    play(runner, {.move = {0, -1}}, 40);
    EXPECT_EQ(runner.body->center(), (Point{760, 900 - 40 * runSpeed}));
    play(runner, {.move = {0, -1}}, 60);
    EXPECT_NEAR(runner.body->y, 600, 0.01);
}

TEST_F(ArenaRoom, TappingFiresNoFasterThanHolding) {
    net::Player& holder = enter({760, 800});
    net::Player& tapper = enter({760, 900});
    play(holder, fireRight, 4 * reloadTicks);
    for (int i = 0; i < 2 * reloadTicks; ++i) {
        play(tapper, fireRight);
        play(tapper, {});
    }
    EXPECT_EQ(shotCount(*holder.body), 4);
    EXPECT_EQ(shotCount(*tapper.body), 4);
}

TEST_F(ArenaRoom, EachHitScoresTenAndTheFifthKnocksOut) {
    net::Player& shooter = enter({760, 1000});
    net::Player& victim = enter({1000, 1000});
    play(shooter, fireRight);
    EXPECT_EQ(shooter.score, 10);
    EXPECT_EQ(valueOf(*victim.body, Value::Health), fullHealth - 1);

    play(shooter, fireRight, 10 * reloadTicks);
    EXPECT_EQ(shooter.score, 50);
    EXPECT_TRUE(isDown(*victim.body) && victim.body->hidden);
    EXPECT_EQ(victim.score, 0);
}

TEST_F(ArenaRoom, OneWhoIsKnockedOutHasALastShotAndThenComesBackOnAPad) {
    net::Player& loser = enter({1000, 1000});
    net::Player& winner = enter({760, 1000});
    play(winner, fireRight, fullHealth * reloadTicks);
    play(loser, {.aim = trig::pi, .buttons = fireButton});
    EXPECT_EQ(loser.score, 10);

    play(loser, {}, graceTicks);
    play(loser, {.move = {1, 0}, .buttons = fireButton}, respawnTicks - graceTicks - 2);
    EXPECT_EQ(loser.body->center(), (Point{1000, 1000}));
    EXPECT_EQ(shotCount(*loser.body), 1);

    play(loser, {});
    EXPECT_THAT(pads, testing::Contains(loser.body->center()));
    EXPECT_EQ(valueOf(*loser.body, Value::Health), fullHealth);
    EXPECT_FALSE(loser.body->hidden);
}

struct ArenaBot : ArenaRoom {
    ArenaBot() : ArenaRoom(1) {}
};

TEST_F(ArenaBot, ItLeavesANewcomerAloneUntilThatStirsAndThenHuntsItDown) {
    const net::Player& bot = *room.players().front();
    net::Player& newcomer = room.addBot("Puppet");
    pass(60 * 60);
    EXPECT_EQ(shotCount(*bot.body), 0);

    play(newcomer, {.move = {1, 0}});
    pass(3 * 60 * 60);
    EXPECT_TRUE(isDown(*newcomer.body));
}

struct ArenaBots : ArenaRoom {
    ArenaBots() : ArenaRoom(5) {}
};

TEST_F(ArenaBots, TheyRoamFightAndMissAndAreSeldomHeldUpByWalls) {
    const std::vector<net::Player*> bots = room.players();
    std::vector<std::set<int>> cells(bots.size());
    int heldUp = 0;
    constexpr int ticks = 2 * 60 * 60;
    pass(ticks, [&] {
        for (std::size_t i = 0; i < bots.size(); ++i) {
            const Component& body = *bots[i]->body;
            cells[i].insert(static_cast<int>(body.x / 250) * 8 + static_cast<int>(body.y / 250));
            heldUp += !body.hidden && trig::length({body.speedX, body.speedY}) < 1;
        }
    });

    EXPECT_LT(heldUp, ticks * 5 / 50);
    for (std::size_t i = 0; i < bots.size(); ++i) {
        EXPECT_GT(cells[i].size(), 12U);
        EXPECT_GT(bots[i]->score, 100);
        EXPECT_LT(bots[i]->score, hitScore * shotCount(*bots[i]->body) * 0.75);
    }
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(ArenaBots, APlayerWhoStandsStillButAimsWellOutscoresThem) {
    net::Player& player = enter(plaza.center());
    pass(60 * 60, [&] {
        net::Controls controls;
        for (const net::Player* bot : room.players()) {
            const Point way = bot->body->center() - player.body->center();
            if (bot != &player && !bot->body->hidden && trig::length(way) < beamRange &&
                !room.rayCast(player.body->center(), bot->body->center()))
                controls = {.aim = trig::atan2(way.y, way.x), .buttons = fireButton};
        }
        room.play(player, controls);
    });
    for (const net::Player* bot : room.players()) EXPECT_TRUE(bot == &player || bot->score < player.score);
}

} // namespace
} // namespace arena
