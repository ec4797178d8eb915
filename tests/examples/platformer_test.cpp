#include "platformer/game.hpp"
#include "support/desktop.hpp"
#include "support/played.hpp"

namespace platformer {
namespace {

ON_EACH_RENDERER(Platformer);

/// The middle of the pixels of the hero's coat.
Point heroIn(const Picture& picture) {
    Point sum;
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            if (picture.at(x, y) == Color("#35d6e8")) sum = sum + Point{1.0 * x, 1.0 * y};
    return sum * (1.0 / countOf(picture, "#35d6e8"));
}

TEST_P(Platformer, WithRealKeysTheHeroRunsJumpsOntoAPlatformAndTheCameraFollows) {
    const Reports reports;
    const Desktop desktop;
    DisplayOptions options = Game::options();
    options.renderer = GetParam();
    Display display(options);
    Game game(display);
    Player player(display, "Lastlight", [&](double) { game.update(); });
    const auto keys = [&](const char* action, const char* key) { player.xdotoolBetweenTicks({action, key}); };

    keys("key", "Return");
    ASSERT_TRUE(player.until([&] { return game.attempt() && game.attempt()->hero.onGround(); }));
    const Hero& hero = game.attempt()->hero;
    const Point start = at(hero);
    EXPECT_TRUE(hero.contains(display.camera.toWorld(heroIn(player.photograph()))));

    keys("keydown", "Right");
    ASSERT_TRUE(player.until([&] { return hero.x > 210; }));
    EXPECT_EQ(hero.y, start.y);
    keys("keydown", "space");
    ASSERT_TRUE(player.until([&] { return hero.y < start.y - 110; }));
    ASSERT_TRUE(player.until([&] { return hero.onGround(); }));
    EXPECT_EQ(hero.y, start.y - 2 * game.attempt()->level.map.tileHeight());

    keys("keyup", "space");
    ASSERT_TRUE(player.until([&] { return hero.x > 640; }));
    keys("keyup", "Right");
    ASSERT_TRUE(player.until([&] { return hero.speedX == 0 && std::abs(display.camera.x + 480 - hero.x) < 1; }));
    EXPECT_GT(display.camera.x, 150);
    EXPECT_NEAR(heroIn(player.photograph()).x, 480 + hero.width / 2, 8);
    EXPECT_GT(game.attempt()->score, 0);
    EXPECT_THAT(reports.all, ElementsAre());
}

struct Playthrough : Played<Game> {
    const Hero& hero() const { return game.attempt()->hero; }
    const Level& level() const { return game.attempt()->level; }

    /// Ticks until `done`. False if the attempt ended first, or a minute went by.
    bool until(const std::function<bool()>& done) {
        for (int ticks = 0; ticks < 3600 && game.stage() == Game::Stage::Playing && !done(); ++ticks) tick();
        return done();
    }

    /// Whether there is a gap, a wall, spikes or a slime just ahead.
    bool dangerAhead() const {
        const Rect body = hero().box();
        bool danger = !display.rayCast({body.right(), body.y}, {body.right(), body.bottom() + 200}) || hero().onWall();
        const Rect feeler{body.right(), body.y + 10, 50, 30};
        level().spikes.forEachIn(feeler, [&](const Component&) { danger = true; });
        level().slimes.forEachIn(feeler, [&](const Slime& slime) { danger = danger || slime.alive; });
        return danger;
    }

    /// Runs right, jumping what is in the way, and stops on the ground at or beyond a column of the map.
    bool runTo(double column) {
        return until([&] {
            const bool there = hero().x >= column * level().map.tileWidth();
            hold(Key::D, !there);
            if (hero().onGround()) hold(Key::W, false);
            if (hero().onGround() && !there && dangerAhead()) hold(Key::W);
            return there && hero().onGround() && hero().speedX == 0;
        });
    }

    /// Waits for a lift, walks on, and stands still until it has gone that far.
    bool ride(const Lift& lift, Point travel) {
        const Point home{lift.aX, lift.aY};
        if (!until([&] { return at(lift) != home; }) || !until([&] { return at(lift) == home; })) return false;
        hold(Key::D);
        until([&] { return hero().x > lift.x + 10; });
        hold(Key::D, false);
        return until([&] { return at(lift) == home + travel; }) && hero().ground() == &lift;
    }
};

TEST_F(Playthrough, TheFlagCanBeReachedOverTheSlopesAndTheLifts) {
    press(Key::Enter);
    for (const double column : {20, 28, 34, 41, 48, 59}) ASSERT_TRUE(runTo(column)) << at(hero());

    // Up the gentle slope and the steep one, without a jump and without leaving the ground.
    const double foot = hero().y;
    hold(Key::D);
    ASSERT_TRUE(until([&] { return hero().y == foot - 4 * 48 || !hero().onGround(); }));
    ASSERT_TRUE(hero().onGround()) << at(hero());

    ASSERT_TRUE(runTo(80)) << at(hero());
    ASSERT_TRUE(ride(*level().lifts.nearest(hero().center()), {7 * 48, 0})) << at(hero());
    ASSERT_TRUE(runTo(96)) << at(hero());
    ASSERT_TRUE(ride(*level().lifts.nearest({99 * 48, 500}), {0, -6 * 48})) << at(hero());
    for (const double column : {113.0, 116.5, 121.5}) ASSERT_TRUE(runTo(column)) << at(hero());
    runTo(150);

    EXPECT_EQ(game.stage(), Game::Stage::Won) << at(hero());
    EXPECT_EQ(game.attempt()->lives, 3);
    EXPECT_GT(game.attempt()->score, 300);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST(RecordedPlaythrough, WinsPlatformer) {
    EXPECT_EQ(stageAfterPlaythrough<Game>("platformer"), Game::Stage::Won);
}

TEST_F(Playthrough, APlankIsJumpedThroughFromBelowAndDroppedThroughFromAbove) {
    press(Key::Enter);
    ASSERT_TRUE(runTo(8));
    const double floor = hero().y;
    hold(Key::Space);
    ASSERT_TRUE(until([&] { return hero().onGround() && hero().y == floor - 2 * 48; }));
    press(Key::Down);
    EXPECT_TRUE(until([&] { return hero().onGround() && hero().y == floor; }));
}

TEST_F(Playthrough, RunningBlindlyIsGameOverAndItStartsAgain) {
    press(Key::Enter);
    hold(Key::Right);
    for (int ticks = 0; ticks < 3000 && game.stage() == Game::Stage::Playing; ++ticks) tick();
    ASSERT_EQ(game.stage(), Game::Stage::Lost);
    for (int ticks = 0; ticks < 60; ++ticks) tick();
    press(Key::Enter);
    EXPECT_EQ(game.stage(), Game::Stage::Playing);
    EXPECT_EQ(game.attempt()->lives, 3);
}

TEST_F(Playthrough, EscapePausesWithoutLosingTheRunAndQuitGoesToTheTitle) {
    press(Key::Enter);
    ASSERT_TRUE(runTo(8));
    const Point place = at(hero());
    EXPECT_TRUE(pausesAndResumes());
    ASSERT_EQ(game.stage(), Game::Stage::Playing);
    EXPECT_EQ(at(hero()), place);
    quit();
    EXPECT_EQ(game.stage(), Game::Stage::Menu);
}

} // namespace
} // namespace platformer
