#include "support/common.hpp"

namespace limner {
namespace {

struct NamedScenes : testing::Test {
    /// Adds a scene that logs what it does.
    void addLogged(const std::string& name) {
        world.scenes.add(name, {.enter = [this, name] { log.push_back("enter " + name); },
                                .update = [this, name](double) { log.push_back(name); },
                                .leave = [this, name] { log.push_back("leave " + name); }});
    }

    std::vector<std::string> log;
    World world;
};

TEST_F(NamedScenes, OnlyTheTopOneRunsAndGoLeavesThemAllFromTheTop) {
    for (const char* name : {"level", "map", "title"}) addLogged(name);
    const Update game = [&](double) { log.emplace_back("game"); };
    world.scenes.go("level");
    world.step(game);
    world.scenes.push("map");
    world.step(game);
    EXPECT_THAT(world.scenes.stack(), ElementsAre("level", "map"));
    world.scenes.go("title");
    world.step(game);
    EXPECT_THAT(log, ElementsAre("enter level", "game", "level", "enter map", "map", "leave map", "leave level",
                                 "enter title", "game", "title"));
    EXPECT_EQ(world.scenes.current(), "title");
}

TEST_F(NamedScenes, LeavingRemovesWhatTheSceneMadeAndKeepsWhatIsTheGames) {
    Component hero(10, 10);
    Component rock(10, 10);
    Ref<> spawned;
    std::optional<ParticleSystem> sparks;
    int sceneTimer = 0;
    int gameTimer = 0;
    double tweened = 0;
    world.every(1, [&] { ++gameTimer; });
    world.camera.x = 7;
    world.scenes.add("empty");
    world.scenes.add("level", {.enter = [&] {
                         world.add(hero);
                         world.fake.add(rock);
                         spawned = world.spawn(5, 5);
                         sparks.emplace(world);
                         world.every(1, [&] { ++sceneTimer; });
                         world.tweenValue(0, 60, 1000, [&](double v) { tweened = v; }, {.ease = Ease::Linear});
                         world.camera.x = 500;
                         world.camera.effects.blur = 3;
                         world.addCamera().x = 9;
                         world.lighting.lastLayer = 3;
                     }});
    world.scenes.go("empty");
    world.step();
    const World untouched;
    world.scenes.go("level");
    steps(world, 3);
    EXPECT_EQ(world.count(), 2);
    EXPECT_EQ(world.fake.count(), 1);
    world.scenes.go("empty");
    steps(world, 3);

    EXPECT_TRUE(hero.destroyed() && rock.destroyed());
    EXPECT_FALSE(spawned);
    EXPECT_EQ(sparks.value().world(), nullptr);
    EXPECT_EQ(sceneTimer, 3);
    EXPECT_DOUBLE_EQ(tweened, 3);
    EXPECT_EQ(gameTimer, 7);
    EXPECT_EQ(world.camera.x, 7);
    EXPECT_EQ(world.camera.effects.blur, 0);
    EXPECT_EQ(world.lighting.lastLayer, untouched.lighting.lastLayer);
}

TEST_F(NamedScenes, ATransitionHoldsTheOldSceneAndChangesHalfWay) {
    addLogged("a");
    addLogged("b");
    world.scenes.go("a");
    world.step();
    log.clear();
    world.scenes.go("b", {.transition = Transition::Fade, .ms = 200});
    steps(world, 6);
    EXPECT_THAT(log, ElementsAre());
    world.step();
    EXPECT_THAT(log, ElementsAre("leave a", "enter b", "b"));
    steps(world, 5);
    EXPECT_TRUE(world.scenes.changing());
    world.step();
    EXPECT_FALSE(world.scenes.changing());
}

TEST_F(NamedScenes, APressWhileATransitionCoversDoesNotReachTheNextScene) {
    int presses = 0;
    world.scenes.add("level", {.update = [&](double) { presses += world.keys.pressed(Key::Enter) ? 1 : 0; }});
    world.step();
    world.scenes.go("level", {.transition = Transition::Fade});
    world.step();
    for (const bool down : {true, false}) world.post(event::KeyChange{Key::Enter, down});
    for (int tick = 0; tick < 40; ++tick) world.step();
    EXPECT_EQ(presses, 0);
}

TEST_F(NamedScenes, SlowMotionEndsWithItsSceneAndTheGamesParticlesGoOn) {
    ParticleSystem sparks(world);
    world.scenes.add("level", {.update = [&](double) { world.time.scale = 0.25; }});
    world.scenes.add("title");
    for (const char* name : {"level", "title"}) {
        world.scenes.go(name);
        world.step();
    }
    EXPECT_EQ(world.time.scale, 1);
    sparks.emit(0, 0, {});
    for (int tick = 0; tick < 600; ++tick) world.step();
    EXPECT_EQ(sparks.count(), 0);
}

TEST_F(NamedScenes, MistakesAreReportedAndTheGameGoesOn) {
    const Reports reports;
    addLogged("level");
    world.scenes.go("level");
    world.scenes.go("levle");
    world.scenes.push("level");
    world.scenes.pop();
    world.step();
    world.step();
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr(R"(no scene named "levle": expected "level")"),
                                         HasSubstr("entered already"), HasSubstr("no scene has been pushed")));
    EXPECT_THAT(log, ElementsAre("enter level", "level", "level"));
}

TEST_F(NamedScenes, TwoThatGoToEachOtherOnEnteringDoNotHang) {
    world.scenes.add("a", {.enter = [&] { world.scenes.go("b"); }});
    world.scenes.add("b", {.enter = [&] { world.scenes.go("a"); }});
    world.scenes.go("a");
    steps(world, 2);
    EXPECT_EQ(world.scenes.current(), "b");
}

TEST_F(NamedScenes, APushedSceneMeetsNoneOfTheLevelsWalls) {
    const TileMap ground(world, {16, 16}, {"red"});
    Component wall(100, 100, "red", 0, 20);
    wall.solid = Solid::Block;
    world.fake.add(wall);
    world.scenes.add("over");
    world.step();
    EXPECT_TRUE(world.isSolid({10, 30, 5, 5}));
    world.scenes.push("over");
    world.step();
    EXPECT_FALSE(world.isSolid({10, 30, 5, 5}));
}

/// A little of everything that moves.
struct BusyLevel {
    BusyLevel() {
        lift.solid = Solid::Block;
        hero.collide = Collide::Slide;
        hero.physics = true;
        hero.gravity = 0.5;
        world.add(lift);
        world.add(hero);
        world.add(sprite);
        world.tween(lift, &Component::y, 2000, 100, {.ease = Ease::Linear, .yoyo = true});
        world.every(70, [this] { world.spawn(4, 4, "red", world.random.range(0, 99), 0).life = 20; });
        sparks.createEmitter(5, 5, {}).start();
        world.scenes.add("menu", {.enter = [this] { world.spawn(9, 9).speedX = 1; }, .realTime = true});
    }

    /// Runs until the game has had so many ticks, with `meddle` called before each real one.
    auto play(const std::function<void(int)>& meddle) {
        const Update update = [this](double) {
            world.camera.follow(hero, true);
            hero.angle += world.rayCast(hero.center(), {50, 999}, &hero) ? 0.01 : 0;
        };
        for (int tick = 0; world.frameNo() < 200; ++tick) {
            meddle(tick);
            world.step(update);
        }
        return std::tuple(world.stateHash(), sparks.count(), sprite.currentFrame, hero.onGround());
    }

    World world{{.width = 400, .height = 400}};
    Component lift{100, 10, "gray", 0, 300};
    Component hero{16, 16, "red", 40, 284};
    Sprite sprite{Image("walk.png"), 8, 8, 7, 3};
    ParticleSystem sparks{world};
};

TEST(Pausing, ARunEndsInTheSameStateHoweverItsTimeIsMeddledWith) {
    const auto expected = BusyLevel().play([](int) {});
    EXPECT_TRUE(std::get<bool>(expected));
    EXPECT_GT(std::get<1>(expected), 0);
    for (int seed = 0; seed < 20; ++seed) {
        BusyLevel level;
        World& world = level.world;
        Random random(seed);
        const auto meddle = [&](int) {
            const int what = random.integer(0, 20);
            if (what == 0) world.time.paused = !world.time.paused;
            if (what == 1) world.time.scale = random.range(0.1, 1);
            if (what == 2) world.time.hitStop(random.range(0, 100));
            if (what == 3) world.scenes.current().empty() ? world.scenes.push("menu") : world.scenes.pop();
        };
        EXPECT_EQ(level.play(meddle), expected) << seed;
    }
}

TEST(Pausing, ALiftWaitsForItsRiderWhileAnotherNumberedSceneIsCurrent) {
    BusyLevel level;
    steps(level.world, 10);
    const double y = level.lift.y;
    level.world.scene = 1;
    steps(level.world, 50);
    EXPECT_EQ(level.lift.y, y);
    level.world.scene = 0;
    steps(level.world, 30);
    EXPECT_TRUE(level.hero.onGround());
}

TEST(Pausing, ScaleAndHitStopSetHowManyTicksRun) {
    for (const auto& [scale, ticks] : {std::pair(0.25, 15), {2.0, 120}, {0.0, 0}, {notANumber, 0}, {infinity, 960}}) {
        World world;
        world.time.scale = scale;
        steps(world, 60);
        EXPECT_EQ(world.frameNo(), ticks) << scale;
    }
    World world;
    world.time.hitStop(100);
    steps(world, 10);
    EXPECT_EQ(world.frameNo(), 4);
}

TEST(Pausing, APressIsKeptThroughAHitStopButNotThroughAPause) {
    World world;
    int presses = 0;
    const Update update = [&](double) { presses += world.keys.pressed(Key::Space) ? 1 : 0; };
    const auto tap = [&](Key key) {
        for (const bool down : {true, false}) world.post(event::KeyChange{key, down});
    };
    world.time.hitStop(50);
    tap(Key::Space);
    steps(world, 6, update);
    EXPECT_EQ(presses, 1);

    world.time.paused = true;
    world.whilePaused = [&] { world.time.paused = !world.keys.pressed(Key::P); };
    tap(Key::Space);
    steps(world, 3, update);
    tap(Key::P);
    steps(world, 3, update);
    EXPECT_FALSE(world.time.paused);
    EXPECT_EQ(presses, 1);
}

TEST(Pausing, WhatGoesByRealTimeGoesOn) {
    World world;
    Component box;
    world.add(box);
    world.time.paused = true;
    world.tween(box, &Component::x, 100, 60, {.realTime = true});
    world.tween(box, &Component::y, 100, 60);
    world.after(200, [&] { world.time.paused = false; }, {.realTime = true});
    steps(world, 11);
    EXPECT_EQ(at(box), (Point{60, 0}));
    world.step();
    EXPECT_EQ(world.frameNo(), 1);
}

TEST(Pausing, OneSceneHasItsOwnTimeAndTheFocusCanPauseTheGame) {
    World world;
    world.scenes.add("level");
    world.scenes.go("level");
    world.step();
    world.scenes.time("level").scale = 0.5;
    steps(world, 10);
    EXPECT_EQ(world.frameNo(), 6);

    world.pauseOnBlur = true;
    world.post(event::FocusLost{});
    steps(world, 10);
    EXPECT_TRUE(world.isPaused());
    world.post(event::FocusGained{});
    steps(world, 10);
    EXPECT_EQ(world.frameNo(), 11);
}

} // namespace
} // namespace limner
