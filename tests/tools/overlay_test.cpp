#include "overlay.hpp"
#include "recording.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"

namespace limner {
namespace {

std::string wordsOf(Overlay& overlay, const World& world) {
    return overlay.draw(world, {}, "").recording().chars;
}

TEST(Overlay, WithRealKeysItShowsPausesStepsAndGoesOn) {
    const Desktop desktop;
    Display display({.width = 600, .height = 300, .title = "Overlaid", .overlay = true});
    Component box(40, 40, "black", 400, 100);
    display.add(box);
    int keysSeen = 0;
    Player player(display, "Overlaid", [&](double) { keysSeen += display.keys.pressed(Key::F9) ? 1 : 0; });
    const auto panelShows = [&] { return player.photograph().at(10, 10) != Color("white"); };
    const auto boxShows = [&] {
        return player.photograph().at(399, 120) != player.photograph().at(420, 80) ||
               player.photograph().at(400, 120) != Color("black");
    };
    const auto frames = [&] {
        const std::uint64_t before = display.frameNo();
        for (int i = 0; i < 5; ++i) display.frame(1.0 / 60);
        return display.frameNo() - before;
    };

    player.xdotool({"key", "F9"});
    ASSERT_TRUE(player.until([&] { return keysSeen == 1; }));
    player.xdotool({"key", "F3"});
    ASSERT_TRUE(player.until([&] { return panelShows() && boxShows(); }));
    player.xdotool({"key", "F4"});
    ASSERT_TRUE(player.until([&] { return !boxShows(); }));

    player.xdotool({"key", "F8"});
    ASSERT_TRUE(player.until([&] { return frames() == 0; }));
    const std::uint64_t pausedAt = display.frameNo();
    player.xdotool({"key", "F9", "F9"});
    ASSERT_TRUE(player.until([&] { return display.frameNo() == pausedAt + 2; }));
    EXPECT_EQ(frames(), 0);
    EXPECT_EQ(keysSeen, 1);

    player.xdotool({"key", "F3"});
    EXPECT_TRUE(player.until([&] { return !panelShows() && frames() == 5; }));
}

TEST(Overlay, AGameCanTurnItOff) {
    const Desktop desktop;
    Display display({.title = "Shipped", .overlay = false});
    bool seen = false;
    Player player(display, "Shipped", [&](double) { seen = seen || display.keys.pressed(Key::F8); });
    player.xdotool({"key", "F3", "F8"});
    ASSERT_TRUE(player.until([&] { return seen; }));
    EXPECT_TRUE(inked(display.picture(), "white").empty());
}

TEST(Overlay, ItCountsWhatThereIsAndTimesTheFrames) {
    World world;
    for (int i = 0; i < 3; ++i) world.spawn(1, 1, "red");
    Component tree(1, 1, "green");
    world.fake.add(tree);
    ParticleSystem sparks(world);
    sparks.burst(0, 0, 25);
    steps(world, 2);

    Overlay overlay;
    overlay.addFrame({0.010, 0.001, 0.004, 0, 0, "gl"});
    overlay.addFrame({0.030, 0.002, 0.002, 29, 1, "gl"});
    EXPECT_THAT(
        wordsOf(overlay, world),
        testing::StartsWith("50 fps, worst frame 30.0 mstick 1.5 ms, draw 3.0 ms3 objects, 1 static, 25 particles"
                            "gl: 29 quads, 1 draw calltick 2"));
}

TEST(Overlay, ItGivesTheNetworksRatesWhileThereIsAClient) {
    World world;
    Overlay overlay;
    std::string words;
    for (int tick = 0; tick <= 120; ++tick) {
        world.step([&](double) {
            world.internals().network = {world.frameNo(), true, 48.4, 90, 25.0 * tick, 10.0 * tick, 2};
        });
        words = wordsOf(overlay, world);
    }
    EXPECT_THAT(words, HasSubstr("ping 48 ms, others 90 ms behindin 1.5, out 0.6 kB/s, 2 corrections"));
    world.step();
    EXPECT_THAT(wordsOf(overlay, world), testing::Not(HasSubstr("ping")));
}

TEST(Overlay, AnOutlineHasADarkEdgeThatCoversNoOtherOutline) {
    const std::array argv{"game", "--overlay"};
    Display display({.width = 800, .height = 600, .headless = true}, 2, argv.data());
    const Color green(80, 255, 120);
    display.backgroundColor(green);
    display.spawn(40, 40, green, 400, 400);
    display.spawn(40, 40, green, 420, 420);
    for (int i = 0; i < 2; ++i) display.frame(1.0 / 60);
    const Picture picture = display.picture();
    for (const int x : {398, 401}) EXPECT_EQ(picture.at(x, 410), Color("black")) << x;
    for (const int x : {397, 399, 400, 402}) EXPECT_EQ(picture.at(x, 410), green) << x;
    EXPECT_EQ(picture.at(440, 421), green) << "where the second one's edge crosses the first";
}

TEST(Overlay, HitBoxesAreTheShapesThatCrashUnderAZoomedCameraAndTheStateIsUntouched) {
    const std::array argv{"game", "--overlay"};
    Display display({.width = 800, .height = 600, .headless = true, .seed = 1}, 2, argv.data());
    Display plain({.width = 800, .height = 600, .headless = true, .seed = 1});
    std::vector<TileMap> maps;
    for (Display* each : {&display, &plain}) {
        each->backgroundColor("black");
        each->camera.setZoom(2);
        each->spawn(40, 40, "black", 200, 200).enableCircleCollision(10);
        maps.emplace_back(*each, TileLayout{20, 20}, std::vector<TileKind>{{"black", Solid::Block}, "black"});
        maps.back().addMap();
        maps.back().add(1, 15, 10);
        maps.back().add(2, 17, 10);
        each->frame(1.0 / 60);
        each->frame(1.0 / 60);
    }
    const Picture picture = display.picture();
    const auto lit = [&](int x, int y) { return picture.at(x - 1, y) != Color() || picture.at(x, y) != Color(); };
    EXPECT_TRUE(lit(420, 440)) << "the circle";
    EXPECT_FALSE(lit(400, 440)) << "its box";
    EXPECT_TRUE(lit(600, 420)) << "the solid tile";
    EXPECT_FALSE(lit(680, 420)) << "the other";
    EXPECT_EQ(display.stateHash(), plain.stateHash());
}

TEST(Overlay, HitBoxesAreDrawnInEachCamerasViewport) {
    const std::array argv{"game", "--overlay"};
    Display display({.width = 800, .height = 600, .headless = true}, 2, argv.data());
    display.backgroundColor("black");
    display.camera.viewport = Rect{0, 300, 400, 300};
    display.addCamera(Rect{400, 300, 400, 300}).y = -100;
    display.spawn(440, 40, "black", -20, 50);
    for (int i = 0; i < 2; ++i) display.frame(1.0 / 60);
    const Picture picture = display.picture();
    EXPECT_NE(picture.at(390, 350), Color());
    EXPECT_NE(picture.at(410, 450), Color());
    EXPECT_EQ(picture.at(410, 350), Color());
    EXPECT_EQ(picture.at(390, 450), Color());
}

} // namespace
} // namespace limner
