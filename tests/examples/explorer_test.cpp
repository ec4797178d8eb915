#include "explorer/game.hpp"
#include "support/desktop.hpp"
#include "support/played.hpp"

namespace limner {
namespace {

using explorer::Enemy;
using explorer::Game;
using explorer::Hero;
using explorer::Thing;
using Stage = Game::Stage;

DisplayOptions seeded() {
    DisplayOptions options = Game::options();
    options.seed = 1;
    return options;
}

/// How many steps it is to a goal from each square of the map where the hero fits.
class Route {
public:
    Route(const World& world, const Rect& map, Point goal)
        : columns_(static_cast<int>(map.width / side)), rows_(static_cast<int>(map.height / side)),
          steps_(columns_ * rows_, unreached), goal_(goal) {
        std::vector<Cell> queue;
        const auto reach = [&](Cell cell, int steps) {
            const Point at = place(cell);
            if (!inside(cell) || stepsFrom(cell) != unreached || world.isSolid({at.x - 6, at.y - 5, 12, 10})) return;
            steps_[cell.ty * columns_ + cell.tx] = steps;
            queue.push_back(cell);
        };
        for (const Cell cell : around(cellAt(goal_))) reach(cell, 0);
        for (std::size_t i = 0; i < queue.size(); ++i) {
            const auto [x, y] = queue[i];
            for (const Cell next : {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}})
                reach(next, stepsFrom({x, y}) + 1);
        }
    }

    /// Where to head for from there.
    Point next(Point from) const {
        const auto near = around(cellAt(from));
        const Cell best =
            *std::min_element(near.begin(), near.end(), [&](Cell a, Cell b) { return stepsFrom(a) < stepsFrom(b); });
        return stepsFrom(cellAt(from)) == 0 ? goal_ : place(best);
    }

private:
    static constexpr double side = 8;
    static constexpr int unreached = std::numeric_limits<int>::max();

    static Point place(Cell cell) { return {cell.tx * side, cell.ty * side}; }
    static Cell cellAt(Point p) { return {static_cast<int>(p.x / side + 0.5), static_cast<int>(p.y / side + 0.5)}; }
    static std::array<Cell, 9> around(Cell cell) {
        std::array<Cell, 9> cells;
        for (int i = 0; i < 9; ++i) cells[i] = {cell.tx + i % 3 - 1, cell.ty + i / 3 - 1};
        return cells;
    }
    bool inside(Cell cell) const { return cell.tx >= 0 && cell.ty >= 0 && cell.tx < columns_ && cell.ty < rows_; }
    int stepsFrom(Cell cell) const { return inside(cell) ? steps_[cell.ty * columns_ + cell.tx] : unreached; }

    int columns_;
    int rows_;
    std::vector<int> steps_;
    Point goal_;
};

/// Plays the game with a gamepad, and changes it in no other way.
struct Expedition : Played<Game> {
    Expedition() : Played(seeded()) {
        display.send(event::PadPlug{0, true});
        press(PadButton::A);
    }
    void TearDown() override { EXPECT_THAT(reports.all, ElementsAre()); }

    void press(PadButton button) {
        display.send(event::PadChange{0, button, true});
        display.send(event::PadChange{0, button, false});
        tick();
    }
    void tilt(Point way) {
        if (way.x != tilted.x) display.send(event::PadMove{0, PadAxis::LeftX, way.x});
        if (way.y != tilted.y) display.send(event::PadMove{0, PadAxis::LeftY, way.y});
        tilted = way;
    }

    /// Walks towards a box until `done`, or until play stops. If `armed`, it turns on any enemy that comes close.
    void walk(Rect goal, const std::function<bool()>& done) {
        const Route route(display, game.area().map.bounds(), goal.center());
        for (int ticks = 0; game.stage() == Stage::Playing && !done(); ++ticks) {
            ASSERT_LT(ticks, 4000) << "stuck in " << place() << " at " << at(hero);
            const Point here = hero.center();
            const Enemy* enemy = game.area().enemies.nearest(here);
            const bool fights = armed && enemy && trig::length(enemy->center() - here) < 28;
            const Point way = (fights ? enemy->center() : route.next(here)) - here;
            const Point unit = trig::direction(trig::atan2(way.y, way.x));
            tilt({std::round(4 * unit.x), std::round(4 * unit.y)}); // whole numbers keep a recording small
            if (std::exchange(swinging, fights) != fights) display.send(event::PadChange{0, PadButton::A, fights});
            tick();
        }
        tilt({});
    }
    void goThroughDoor(std::string_view file) {
        for (const Thing& door : game.area().doors)
            if (door.properties.text("map").ends_with(file)) walk(door.box(), [] { return false; });
        ASSERT_EQ(game.stage(), Stage::Fading) << "on the way to " << file;
        tick(40);
    }
    void takeNearestGem() {
        const Thing* gem = game.area().gems.nearest(at(hero));
        ASSERT_NE(gem, nullptr) << "in " << place();
        const explorer::Gems before = game.found();
        walk(gem->box(), [&] { return game.found() != before; });
    }
    std::string place() const { return game.area().map.properties.text("name"); }

    const Hero& hero = game.hero();
    bool armed = true;
    Point tilted;
    bool swinging = false;
};

TEST_F(Expedition, AllFiveGemsCanBeFetchedThroughTheDoorsAndBroughtToTheShrine) {
    const auto fetchFrom = [&](const char* file, const char* name) {
        goThroughDoor(file);
        EXPECT_EQ(place(), name);
        takeNearestGem();
        goThroughDoor("isle.tmx");
        EXPECT_EQ(place(), "Glimmer Isle");
    };
    fetchFrom("cottage.tmj", "The elder's cottage");
    takeNearestGem();
    fetchFrom("cave.tmx", "Echo Cave");
    fetchFrom("crypt.tmx", "The old crypt");
    takeNearestGem();
    EXPECT_EQ(game.found().count(), 5);
    EXPECT_EQ(game.stage(), Stage::Playing);

    walk(game.area().shrines.begin()->box(), [] { return false; });
    EXPECT_EQ(game.stage(), Stage::Won);
    EXPECT_EQ(hero.currentAnim(), "cheer");
    if (std::getenv("RECORD_TO")) return;

    tick(60);
    press(PadButton::A);
    tick(40);
    EXPECT_EQ(game.stage(), Stage::Playing);
    EXPECT_EQ(game.found().count(), 0);
    EXPECT_EQ(game.area().gems.count(), 2);
}

TEST(RecordedPlaythrough, WinsExplorer) {
    EXPECT_EQ(stageAfterPlaythrough<Game>("explorer"), Game::Stage::Won);
}

TEST_F(Expedition, AGemStaysTakenAndOneIsNotEnoughForTheShrine) {
    goThroughDoor("cottage.tmj");
    takeNearestGem();
    goThroughDoor("isle.tmx");
    goThroughDoor("cottage.tmj");
    EXPECT_EQ(game.area().gems.count(), 0);

    goThroughDoor("isle.tmx");
    const Thing& shrine = *game.area().shrines.begin();
    walk(shrine.box(), [&] { return hero.crashWith(shrine); });
    tick(5);
    EXPECT_EQ(game.found().count(), 1);
    EXPECT_EQ(game.stage(), Stage::Playing);
}

TEST_F(Expedition, EscapePausesWithoutLosingTheRunAndQuitGoesToTheTitle) {
    goThroughDoor("cottage.tmj");
    takeNearestGem();
    EXPECT_TRUE(pausesAndResumes());
    EXPECT_EQ(game.stage(), Stage::Playing);
    EXPECT_EQ(game.found().count(), 1);
    quit();
    tick(40);
    EXPECT_EQ(game.stage(), Stage::Title);
    EXPECT_EQ(place(), "Glimmer Isle");
}

TEST_F(Expedition, TheCaveIsDarkAndLitByTorchesAndTheIsleIsNot) {
    goThroughDoor("cave.tmx");
    EXPECT_NE(display.lighting.ambient, Color::white());
    EXPECT_GT(game.area().lights.count(), 10);
    EXPECT_EQ(game.area().lights.begin()->carrier(), &hero);
    goThroughDoor("isle.tmx");
    EXPECT_EQ(display.lighting.ambient, Color::white());
    EXPECT_EQ(game.area().lights.count(), 0);
}

TEST_F(Expedition, ASlimeTakesTwoBlows) {
    const Ref<const Enemy> slime = *game.area().enemies.nearest(at(hero));
    walk(slime->box(), [&] { return slime->health < 2; });
    EXPECT_EQ(slime->health, 1);
    walk(slime->box(), [&] { return !slime; });
    EXPECT_FALSE(slime);
    EXPECT_EQ(hero.health, Hero::maxHealth);
}

TEST_F(Expedition, AnUnarmedHeroLosesAHeartAtATimeUntilGameOverAndStartsAgain) {
    const Point start = at(hero);
    armed = false;
    walk(game.area().enemies.nearest(start)->box(), [&] { return hero.health < Hero::maxHealth; });
    EXPECT_EQ(hero.health, Hero::maxHealth - 1);
    tick(60);
    EXPECT_EQ(hero.health, Hero::maxHealth - 1) << "a blow shields it for a while";

    tick(1000);
    ASSERT_EQ(game.stage(), Stage::Lost);
    EXPECT_EQ(hero.health, 0);

    press(PadButton::A);
    tick(40);
    EXPECT_EQ(game.stage(), Stage::Playing);
    EXPECT_EQ(hero.health, Hero::maxHealth);
    EXPECT_EQ(at(hero), start);
}

TEST(Explorer, WithRealKeysTheHeroStopsAtTheFountainWalksOnAndTheSoundMutes) {
    const Reports reports;
    const Desktop desktop;
    Display display(seeded());
    Game game(display);
    const Hero& hero = game.hero();
    Player player(display, "Glimmer Isle", [&](double) { game.update(); });
    const auto keys = [&](const char* action, const char* key) { player.xdotoolBetweenTicks({action, key}); };
    const Color heartRed = "#f55c6c";
    const int redOnTitle = countOf(player.photograph(), heartRed);

    keys("key", "Return");
    const Point start = at(hero);
    keys("keydown", "Up");
    ASSERT_TRUE(player.until([&] { return hero.onCeiling(); }));
    EXPECT_EQ(hero.currentAnim(), "walk-up");
    EXPECT_LT(hero.y, start.y);
    EXPECT_GT(countOf(player.photograph(), heartRed), redOnTitle + 500);
    keys("keyup", "Up");

    const double cameraX = display.camera.x;
    keys("keydown", "a");
    ASSERT_TRUE(player.until([&] { return display.camera.x < cameraX - 20; }));
    keys("keyup", "a");
    keys("key", "space");
    ASSERT_TRUE(player.until([&] { return hero.currentAnim() == "attack-left"; }));
    for (const char* key : {"Escape", "Down", "Return"}) keys("key", key);
    EXPECT_TRUE(player.until([&] { return game.sounds().muted(); }));
    EXPECT_THAT(reports.all, ElementsAre());
}

} // namespace
} // namespace limner
