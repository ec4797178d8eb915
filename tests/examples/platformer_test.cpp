#include "game.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"

namespace limner {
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
    ASSERT_TRUE(player.until([&] { return game.attempt() && game.attempt()->hero.standingOn; }));
    const Hero& hero = game.attempt()->hero;
    const Point start = at(hero);
    EXPECT_TRUE(hero.contains(heroIn(player.photograph())));

    keys("keydown", "Right");
    ASSERT_TRUE(player.until([&] { return hero.x > 210; }));
    EXPECT_EQ(hero.y, start.y);
    keys("keydown", "space");
    ASSERT_TRUE(player.until([&] { return hero.y < start.y - 110; }));
    ASSERT_TRUE(player.until([&] { return hero.standingOn != nullptr; }));
    EXPECT_FALSE(hero.standingOn->solid);
    EXPECT_EQ(hero.y, start.y - 2 * tile);

    keys("keyup", "space");
    ASSERT_TRUE(player.until([&] { return hero.x > 640; }));
    keys("keyup", "Right");
    ASSERT_TRUE(player.until([&] { return hero.speedX == 0 && std::abs(display.camera.x + 480 - hero.x) < 1; }));
    EXPECT_GT(display.camera.x, 150);
    EXPECT_NEAR(heroIn(player.photograph()).x, 480 + hero.width / 2, 8);
    EXPECT_GT(game.attempt()->score, 0);
    EXPECT_THAT(reports.all, ElementsAre());
}

struct Playthrough : testing::Test {
    void hold(Key key, bool down = true) { display.post(event::KeyChange{key, down}); }
    void tick() {
        display.step([&](double) { game.update(); });
    }
    void press(Key key) {
        hold(key);
        hold(key, false);
        tick();
    }

    /// Whether there is a gap, a wall, spikes or a slime just ahead.
    bool dangerAhead() const {
        const Hero& hero = game.attempt()->hero;
        const Level& level = game.attempt()->level;
        const Component feeler(50, 30, "red", hero.box().right(), hero.y + 10);
        const auto felt = [&](const auto& things) {
            return std::any_of(things.begin(), things.end(), [&](const Component& c) { return feeler.crashWith(c); });
        };
        const bool gap = std::none_of(level.ledges.begin(), level.ledges.end(), [&](const Ledge& ledge) {
            return ledge.x <= hero.box().right() && hero.box().right() < ledge.box().right() && ledge.y >= hero.y;
        });
        return gap || felt(level.ledges) || felt(level.spikes) || felt(level.slimes);
    }

    Offscreen display{Renderer::Cpu, Game::options()};
    Game game{display};
};

TEST_F(Playthrough, TheFlagCanBeReached) {
    press(Key::Enter);
    const Hero& hero = game.attempt()->hero;
    const auto& ledges = game.attempt()->level.ledges;
    for (int ticks = 0; ticks < 3000 && game.stage() == Game::Stage::Playing; ++ticks) {
        // On the way down to a plank, it stops once it is over it.
        const bool overPlank =
            hero.gravitySpeed > 0 && std::any_of(ledges.begin(), ledges.end(), [&](const Ledge& l) {
                return !l.solid && l.y >= hero.box().bottom() && hero.x > l.x + 20 && hero.x < l.box().right();
            });
        hold(Key::D, !overPlank);
        if (hero.standingOn) hold(Key::W, false);
        if (hero.standingOn && dangerAhead()) hold(Key::W);
        tick();
    }
    EXPECT_EQ(game.stage(), Game::Stage::Won) << "at " << at(hero);
    EXPECT_GT(game.attempt()->score, 100);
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
    press(Key::Escape);
    EXPECT_EQ(game.stage(), Game::Stage::Menu);
}

} // namespace
} // namespace limner
