#include "brawler/bot.hpp"
#include "brawler/game.hpp"
#include "brawler/server/fray.hpp"
#include "support/hosted.hpp"
#include "support/played.hpp"

namespace brawler {
namespace {

struct Brawler : Played<Game> {
    Brawler() { tick(); }

    void fight() {
        press(Key::Enter);
        ASSERT_TRUE(display.until([&] { return !display.scenes.changing(); }, 60));
    }
    const Fighter& fighter(int seat) const {
        auto found = game.match().fighters.begin();
        while (found->seat != seat) ++found;
        return *found;
    }
};

TEST_F(Brawler, TwoPlayersShareTheKeyboardAndTheMalletFollowsTheHand) {
    for (const Key key : {Key::Down, Key::Down, Key::Right, Key::Down, Key::Right, Key::Up, Key::Up, Key::Up})
        press(key); // two, no bots
    fight();
    const double apart = fighter(1).x - fighter(0).x;
    hold(Key::Left);
    hold(Key::D);
    tick(10);
    EXPECT_GT(fighter(1).x - fighter(0).x, apart + 30);
    EXPECT_LT(fighter(0).mallet.center().x, fighter(0).center().x);
    EXPECT_GT(fighter(1).mallet.center().x, fighter(1).center().x);
    EXPECT_TRUE(pausesAndResumes());
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Brawler, APlayerPushesAStackOfCrates) {
    for (const Key key : {Key::Down, Key::Down, Key::Right, Key::Down, Key::Right, Key::Up, Key::Up, Key::Up})
        press(key);
    fight();
    const Crate& crate = *game.match().foundry.crates.begin();
    const double home = crate.x;
    hold(Key::Right);
    EXPECT_TRUE(display.until([&] { return crate.x > home + 30; }, 120));
    hold(Key::Right, false);
    EXPECT_EQ(fighter(0).condition.lives, 3);
}

TEST_F(Brawler, BotsFightUntilOneIsLeftAndNothingEndsInAWall) {
    fight();
    int mostDamage = 0;
    const auto isOver = [&] {
        for (const Fighter& each : game.match().fighters) {
            mostDamage = std::max(mostDamage, each.condition.damage);
            EXPECT_FALSE(display.isSolid(each.box()) && !each.crushed() && each.condition.shielded == 0);
        }
        return display.isPaused() || HasFailure();
    };
    ASSERT_TRUE(display.until(isOver, 60 * 600));
    EXPECT_NE(game.match().winner(), nullptr);
    EXPECT_GE(mostDamage, 45);
    fight();
    EXPECT_EQ(std::tuple(game.match().fighters.count(), display.time.scale), std::tuple(4, 1));
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Brawler, ASplitScreenHasAPaneForEachFighterAndEndsWithTheMatch) {
    for (const Key key : {Key::Up, Key::Up, Key::Enter, Key::Down, Key::Down}) press(key);
    fight();
    EXPECT_EQ(display.camera.screen(), (Rect{1, 1, 318, 178}));
    EXPECT_TRUE(display.camera.covers(display.camera.toScreen(fighter(0).center())));
    quit();
    EXPECT_EQ(display.camera.screen(), (Rect{0, 0, 640, 360}));
}

TEST_F(Brawler, OnlineABotMakesWayForARivalWhomTheMalletThenThrows) {
    const Hosted hosted([](net::Server& server) { server.host<Fray>("fray"); });
    World elsewhere;
    std::optional<net::Client> rival;
    const auto playUntil = [&](const std::function<bool()>& isDone) {
        for (int ticks = 0; ticks < 3600 && !isDone(); ++ticks) {
            std::this_thread::sleep_for(std::chrono::milliseconds(15));
            tick();
            if (rival) rival->update({});
        }
        return isDone();
    };
    game.playOnline({.server = hosted.address(), .lag = 150});
    ASSERT_TRUE(playUntil([&] { return game.onlineMatch() && game.onlineMatch()->client().players().size() == 2; }));
    const net::Client& client = game.onlineMatch()->client();
    EXPECT_TRUE(client.players()[1].bot);

    rival.emplace(elsewhere, net::ClientOptions{.game = "fray", .server = hosted.address(), .match = net::Match{}});
    ASSERT_TRUE(playUntil(
        [&] { return client.players().size() == 2 && !client.players()[1].bot && client.players()[1].body; }));
    EXPECT_EQ(client.body()->box().width, fighterSize.x);
    EXPECT_EQ(client.body()->box().height, fighterSize.y);
    EXPECT_TRUE(playUntil([&] {
        const Component* self = client.body();
        const Component* other = client.players()[1].body.get();
        if (!self || !other) return false;
        const Intent intent = botIntent(display, *self, other, 0, held.contains(Key::Up));
        hold(Key::Left, intent.run < 0);
        hold(Key::Right, intent.run > 0);
        hold(Key::Up, intent.jump);
        hold(Key::Space, intent.swing);
        return Condition::of(*other).damage > 0;
    }));
    quit();
    EXPECT_EQ(game.onlineMatch(), nullptr);
    EXPECT_THAT(reports.all, ElementsAre());
}

} // namespace
} // namespace brawler
