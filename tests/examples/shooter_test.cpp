#include "shooter/game.hpp"
#include "support/desktop.hpp"
#include "support/played.hpp"

namespace shooter {
namespace {

DisplayOptions seeded() {
    DisplayOptions options = Game::options();
    options.seed = 1;
    options.renderer = Renderer::Cpu;
    return options;
}

TEST(ShooterWindow, WithRealKeysTheShipFliesFiresAndMutes) {
    const Reports reports;
    const Desktop desktop;
    const Scratch scratch;
    setenv("XDG_DATA_HOME", scratch.path("").c_str(), 1); // the mute is saved
    Display display(seeded());
    Game game(display);
    Player player(display, "Starbloom", [&](double) { game.update(); });
    const auto keys = [&](const char* action, const char* key) { player.xdotoolBetweenTicks({action, key}); };

    keys("key", "Return");
    ASSERT_TRUE(player.until([&] { return game.battle() != nullptr; }));
    const Ship& ship = game.battle()->ship;
    keys("keydown", "Left");
    keys("keydown", "space");
    ASSERT_TRUE(player.until([&] { return ship.x < 350 && game.battle()->bolts.count() > 4; }));
    keys("keyup", "Left");
    keys("keyup", "space");
    for (const char* key : {"Escape", "Down", "Return", "Escape"}) keys("key", key);
    ASSERT_TRUE(player.until([&] { return game.sounds().muted() && game.battle()->bolts.empty(); }));

    EXPECT_THAT(player.photograph().at(static_cast<int>(ship.center().x), static_cast<int>(ship.center().y)),
                IsNear("white"));
    EXPECT_THAT(reports.all, ElementsAre());
}

struct Shooter : Played<Game> {
    Shooter() : Played(seeded()) {}

    /// Under a pick-up if there is one, or else under a foe.
    Point goal() const {
        const Battle& battle = *game.battle();
        const Component* target = battle.pickups.nearest(battle.ship.center());
        if (!target) target = battle.enemies.nearest(battle.ship.center());
        return {target ? std::clamp(target->center().x, 200.0, 760.0) : fieldWidth / 2.0, 620};
    }

    /// Tries each way that the keys can fly, and takes the one that keeps clearest of bullets on the way to the goal.
    void dodge() {
        const Battle& battle = *game.battle();
        const Point here = battle.ship.center();
        std::vector<const Component*> threats;
        battle.bullets.forEachNear(here, 110, [&](const Component& bullet) { threats.push_back(&bullet); });
        battle.enemies.forEachNear(here, 110, [&](const Component& enemy) { threats.push_back(&enemy); });

        const Point wanted = goal();
        Point best;
        double least = infinity;
        for (const double x : {0, -1, 1}) {
            for (const double y : {0, -1, 1}) {
                const Point speed = Point{x, y} * (Ship::creepSpeed / std::max(trig::length({x, y}), 1.0));
                double cost = trig::length(here + speed - wanted);
                for (const Component* threat : threats) {
                    const Point closing = Point{threat->speedX, threat->speedY} - speed;
                    for (int ahead = 1; ahead < 24; ahead += 2) {
                        const double gap = trig::length(threat->center() - here + closing * ahead) - threat->radius;
                        if (gap < 12) cost += (12 - gap) * (12 - gap) / ahead;
                    }
                }
                if (cost >= least) continue;
                least = cost;
                best = {x, y};
            }
        }
        hold(Key::Left, best.x < 0);
        hold(Key::Right, best.x > 0);
        hold(Key::Up, best.y < 0);
        hold(Key::Down, best.y > 0);
    }
};

TEST_F(Shooter, APilotWhoDodgesBeatsTheBossThroughThousandsOfBullets) {
    press(Key::Enter);
    const Battle& battle = *game.battle();
    hold(Key::Space);
    hold(Key::Shift);
    std::array<std::size_t, Boss::phases + 1> mostBullets{};
    int mostGuns = 0;
    for (int ticks = 0; ticks < 12'000 && game.stage() == Game::Stage::Playing; ++ticks) {
        dodge();
        tick();
        mostGuns = std::max(mostGuns, battle.ship.guns);
        if (!battle.boss) continue;
        std::size_t& most = mostBullets.at(battle.boss->phase());
        most = std::max(most, battle.bullets.count());
    }
    EXPECT_EQ(game.stage(), Game::Stage::Won) << "in wave " << battle.wave;
    EXPECT_THAT(mostBullets, ElementsAre(testing::Gt(2000), testing::Gt(2000), testing::Gt(2000), 0));
    EXPECT_EQ(mostGuns, Ship::maxGuns);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST(RecordedPlaythrough, WinsShooter) {
    EXPECT_EQ(stageAfterPlaythrough<Game>("shooter"), Game::Stage::Won);
}

TEST_F(Shooter, SittingStillIsGameOverAndItStartsAgain) {
    press(Key::Enter);
    bool shook = false;
    for (int ticks = 0; ticks < 6000 && game.stage() == Game::Stage::Playing; ++ticks) {
        tick();
        shook = shook || display.camera.toScreen({}) != Point{};
    }
    ASSERT_EQ(game.stage(), Game::Stage::Lost);
    EXPECT_TRUE(shook);

    tick(60);
    press(Key::Enter);
    EXPECT_EQ(game.stage(), Game::Stage::Playing);
    EXPECT_EQ(game.battle()->ship.lives, 3);
    EXPECT_EQ(game.battle()->wave, 1);
    EXPECT_TRUE(game.battle()->bullets.empty());
}

TEST_F(Shooter, EscapePausesWithoutLosingTheRunAndQuitGoesToTheTitle) {
    const std::size_t onTitle = display.count();
    press(Key::Enter);
    hold(Key::Left);
    tick(30);
    EXPECT_TRUE(pausesAndResumes());
    ASSERT_EQ(game.stage(), Game::Stage::Playing);
    EXPECT_LT(game.battle()->ship.x, 300);
    quit();
    EXPECT_EQ(game.stage(), Game::Stage::Title);
    EXPECT_EQ(display.count(), onTitle);
}

TEST_F(Shooter, AGamepadStartsFliesAndFires) {
    display.post(event::PadPlug{0, true});
    for (const bool down : {true, false}) display.post(event::PadChange{0, PadButton::A, down});
    tick();
    ASSERT_EQ(game.stage(), Game::Stage::Playing);
    display.post(event::PadChange{0, PadButton::A, true});
    display.post(event::PadMove{0, PadAxis::LeftX, 1});
    tick();
    EXPECT_EQ(game.battle()->ship.speedX, Ship::topSpeed);
    EXPECT_EQ(game.battle()->bolts.count(), game.battle()->ship.guns);
}

} // namespace
} // namespace shooter
