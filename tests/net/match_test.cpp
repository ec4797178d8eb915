// The arena under lag, first on a clock that the test passes, and then through a proxy and real sockets.
#include "net/match.hpp"
#include "net/proxy.hpp"
#include "net/yard.hpp"

#include <deque>

namespace limner::net {
namespace {

struct Outcome {
    Stats stats;
    std::set<ShotName> counted;
    double longestStall = 0; ///< Of the machine, in seconds.
};

void print(const char* what, const Outcome& outcome) {
    const Stats& f = outcome.stats;
    std::printf("%s: ping %.0f ms, %.0f bytes a second", what, f.ping, f.mostBytes);
    if (!f.paces.empty())
        std::printf(", %d corrections and %d late moves in %d ticks, %.2f%% of others' steps even, from %.2f to %.2f",
                    f.corrections, f.lateMoves, f.ticks, 100 * f.smoothness(),
                    *std::min_element(f.paces.begin(), f.paces.end()),
                    *std::max_element(f.paces.begin(), f.paces.end()));
    if (!f.hits.empty()) std::printf(", %.2f%% of %zu hits counted", 100 * f.fairness(outcome.counted), f.hits.size());
    std::puts("");
}

Outcome simulate(Play play, Conditions conditions) {
    Outcome outcome;
    Rig rig;
    rig.lobby->host("arena", [&] { return std::make_unique<Referee>(play, outcome.counted); });
    std::deque<Fighter> fighters;
    for (int i = 0; i < 16; ++i) {
        Machine& machine = rig.add({.game = "arena"}, conditions);
        machine.tick = [&fighter = fighters.emplace_back(*machine.world, *machine.client, play, i)] { fighter.tick(); };
    }
    rig.run(2);
    for (Fighter& fighter : fighters) fighter.record(&outcome.stats);
    rig.run(30);
    for (Fighter& fighter : fighters) fighter.record(nullptr);
    rig.run(1);
    return outcome;
}

struct UnderLag : testing::TestWithParam<Conditions> {};
// "30 ms of jitter" can be read as of the round trip, as added to each way, or as either side of each way.
INSTANTIATE_TEST_SUITE_P(, UnderLag, testing::Values(laggy, Conditions{0.09, 0.015}, Conditions{0.075, 0.03}));

TEST_P(UnderLag, OwnMovesAreAtOnceAndNeverCorrectedAndOthersMoveSmoothly) {
    const Outcome outcome = simulate(Play::Stroll, GetParam());
    print("strolling", outcome);
    EXPECT_EQ(outcome.stats.lateMoves, 0);
    EXPECT_EQ(outcome.stats.corrections, 0);
    EXPECT_GE(outcome.stats.smoothness(), 0.99);
}

TEST_P(UnderLag, ShotsThatHitOnScreenCount) {
    for (const Play play : {Play::Fight, Play::Brawl}) {
        const Outcome outcome = simulate(play, GetParam());
        print(play == Play::Fight ? "fighting" : "brawling", outcome);
        EXPECT_GT(outcome.stats.hits.size(), 300);
        EXPECT_GE(outcome.stats.fairness(outcome.counted), 0.99);
    }
}

TEST(Bandwidth, EachOfSixteenWhoAllMoveGetsUnderThreeKilobytesASecond) {
    for (const Play play : {Play::Stroll, Play::Dodge, Play::Fight}) {
        const Outcome outcome = simulate(play, laggy);
        print(play == Play::Stroll ? "strolling" : play == Play::Dodge ? "dodging" : "fighting", outcome);
        EXPECT_LE(outcome.stats.mostBytes, 3000);
    }
}

/// A real server, on a thread of its own.
class LiveServer {
public:
    explicit LiveServer(std::function<std::unique_ptr<Room>()> make) {
        server_.host("arena", std::move(make));
        thread_ = std::thread([this] { server_.run(); });
        while (server_.port() == 0) std::this_thread::yield();
    }
    LiveServer(const LiveServer&) = delete;
    LiveServer& operator=(const LiveServer&) = delete;
    ~LiveServer() {
        server_.stop();
        thread_.join();
    }

    int port() const { return server_.port(); }

private:
    Server server_{{.port = 0}};
    std::thread thread_;
};

/// Real clients, each with a fighter, ticking by the real clock.
struct LiveClients {
    struct Seat {
        Seat(const std::string& server, Play play, int number)
            : client(world, {.game = "arena", .server = server}), fighter(world, client, play, number) {}

        World world;
        Client client;
        Fighter fighter;
    };

    void add(const std::string& server, Play play) { seats.emplace_back(server, play, static_cast<int>(seats.size())); }

    /// The clients take turns, so that their ticks are out of step.
    bool runUntil(const std::function<bool()>& done, double seconds) {
        double due = steadyTime();
        for (const double end = due + seconds; !done() && due < end;) {
            for (Seat& seat : seats) {
                due += seat.world.deltaTime() / static_cast<double>(seats.size());
                std::this_thread::sleep_for(std::chrono::duration<double>(due - steadyTime()));
                longestStall = std::max(longestStall, steadyTime() - due);
                seat.world.step([&](double) { seat.fighter.tick(); });
            }
        }
        return done();
    }
    void run(double seconds) {
        runUntil([] { return false; }, seconds);
    }

    std::deque<Seat> seats;
    double longestStall = 0;
};

Outcome playLive(Play play, double seconds) {
    Outcome outcome;
    const LiveServer server([&] { return std::make_unique<Referee>(play, outcome.counted); });
    const Proxy proxy(server.port(), laggy, 1);
    LiveClients clients;
    for (int i = 0; i < 16; ++i) clients.add(proxy.address(), play);
    EXPECT_TRUE(clients.runUntil([&] { return clients.seats.back().client.players().size() == 16; }, 30));
    clients.run(1.5);
    for (auto& seat : clients.seats) seat.fighter.record(&outcome.stats);
    clients.run(seconds);
    for (auto& seat : clients.seats) seat.fighter.record(nullptr);
    clients.run(0.5);
    outcome.longestStall = clients.longestStall;
    return outcome;
}

/// A machine that stalls adds lag of its own, so a run that misses is made again, and judged only if it was calm.
void expectLive(Play play, double seconds, const std::function<bool(const Outcome&)>& holds) {
    constexpr int tries = 4;
    int calm = 0;
    for (int i = 0; i < tries; ++i) {
        const Outcome outcome = playLive(play, seconds);
        print("through the proxy", outcome);
        if (holds(outcome)) return;
        calm += outcome.longestStall < 0.015;
    }
    if (calm < 2) GTEST_SKIP() << "this machine is too busy to keep 60 ticks a second";
    FAIL() << "it missed in each of " << tries << " runs";
}

TEST(ThroughAProxy, OwnMovesAreAtOnceAndNeverCorrectedAndOthersMoveSmoothly) {
    expectLive(Play::Stroll, 5, [](const Outcome& outcome) {
        const Stats& f = outcome.stats;
        return f.ping > 130 && f.lateMoves == 0 && f.corrections == 0 && f.smoothness() >= 0.99 && f.mostBytes <= 3000;
    });
}

TEST(ThroughAProxy, ShotsThatHitOnScreenCount) {
    expectLive(Play::Brawl, 5, [](const Outcome& outcome) {
        const Stats& f = outcome.stats;
        return f.ping > 130 && f.hits.size() >= 100 && f.fairness(outcome.counted) >= 0.99;
    });
}

TEST(ThroughAProxy, BothEndsNoticeADeadLinkAndThePlayerResumesWithItsScore) {
    std::set<ShotName> counted;
    const LiveServer server([&] { return std::make_unique<Referee>(Play::Fight, counted); });
    Proxy proxy(server.port(), {}, 1);
    LiveClients clients;
    clients.add(proxy.address(), Play::Fight);
    clients.add("127.0.0.1:" + std::to_string(server.port()), Play::Stroll);
    const Client& cutOff = clients.seats[0].client;
    const Client& witness = clients.seats[1].client;
    ASSERT_TRUE(clients.runUntil([&] { return cutOff.me() && cutOff.me()->score > 0; }, 30));
    const Player before = *cutOff.me();

    proxy.dropsAll = true;
    ASSERT_TRUE(clients.runUntil([&] { return cutOff.status() == Status::Reconnecting; }, 15));
    ASSERT_TRUE(clients.runUntil([&] { return !witness.player(before.id)->connected; }, 15));
    const int score = witness.player(before.id)->score;
    proxy.dropsAll = false;
    ASSERT_TRUE(clients.runUntil([&] { return cutOff.status() == Status::Connected; }, 30));
    EXPECT_EQ(cutOff.me()->id, before.id);
    EXPECT_EQ(cutOff.me()->score, score);
    EXPECT_EQ(cutOff.players().size(), 2);
    EXPECT_GE(proxy.connections, 2);
}

} // namespace
} // namespace limner::net
