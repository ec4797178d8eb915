#include "support/pictures.hpp"

#include <deque>

namespace limner {
namespace {

ON_EACH_RENDERER(Tiles);

/// A 2x2 picture, each pixel `scale` wide: red, lime above blue, yellow.
Image quarters(int scale) {
    return imageOf(2 * scale, 2 * scale, [&](int x, int y) {
        return std::array<Color, 4>{"red", "lime", "blue", "yellow"}[y / scale * 2 + x / scale];
    });
}

TEST_P(Tiles, TakeAllEightFlipsAndTurnsAsTiledDoesAndStayCrisp) {
    Offscreen display(GetParam(), {.width = 64, .height = 8});
    TileMap map(display, {8, 8}, {quarters(4)});
    for (TileId flags = 0; flags < 8; ++flags) map.add(1 | flags << 29, static_cast<int>(flags), 0);
    display.camera.x = -0.3;
    const Picture picture = display.next();
    // The diagonal flip is the lowest flag, and is made first.
    constexpr std::array expected{"rgby", "rbgy", "byrg", "gyrb", "gryb", "bryg", "ybgr", "ygbr"};
    for (int tile = 0; tile < 8; ++tile) {
        for (int pixel = 0; pixel < 64; ++pixel) {
            const int x = pixel % 8;
            const int y = pixel / 8;
            const std::size_t color = std::string_view("rgby").find(expected[tile][y / 4 * 2 + x / 4]);
            ASSERT_EQ(picture.at(8 * tile + x, y), (std::array<Color, 4>{"red", "lime", "blue", "yellow"}[color]))
                << tile;
        }
    }
}

TEST_P(Tiles, ShowNoSeamAndNoNeighbourAtAnyZoomOrTurn) {
    Offscreen display(GetParam(), {.width = 1280, .height = 60});
    const Image sheet = imageOf(48, 48, [](int x, int y) { return x / 16 == 1 && y / 16 == 1 ? "lime" : "magenta"; });
    TileMap map(display, {16, 16}, {sheet.region(16, 16, 16, 16), "lime"});
    for (int ty = -40; ty < 40; ++ty)
        for (int tx = -10; tx < 300; ++tx) map.add((tx % 7 == 0 ? 2 : 1) | static_cast<TileId>(tx + ty) << 29, tx, ty);
    for (const double zoom : {0.3, 1.37, 1.0, 1.0002, 0.9998, 3.0}) {
        display.camera.setZoom(zoom);
        for (int tick = 0; tick < 6; ++tick) {
            const Picture picture = display.next([&] { display.camera.x += 0.173, display.camera.y += 0.41; });
            ASSERT_EQ(countOf(picture, "lime"), 1280 * 60) << zoom;
        }
    }
    const Picture turned = display.next([&] { display.camera.shakeRotation(0.07); });
    EXPECT_THAT(turned.pixels, testing::Each(IsNear("lime")));
}

TEST(TileLayers, ZoomedFarOutCostABoundedFrameAndLeaveNoGaps) {
    Offscreen display;
    TileMap map(display, {16, 16}, {plainImage(16, 16, "lime")}, TileMap::Rows(1200, std::vector<TileId>(1200, 1)));
    map.add(1, -1'000'000, -1'000'000);
    display.camera.setZoom(50.0 / (1200 * 16));
    const PixelRect drawn = inked(display.next());
    EXPECT_NEAR(drawn.width, 50, 2);
    display.camera.setZoom(1e-6);
    display.camera.x = display.camera.y = -2e7;
    EXPECT_LT(area(display.next()), 9);
}

TEST(TileLayers, ShowEditsAnimationAndTallTilesWhoseCellsAreOutOfView) {
    Offscreen display;
    TileKind tall("red");
    tall.size = {10, 60};
    TileKind flashing;
    flashing.frames = {{3, 50}, {4, 100}};
    TileMap map(display, {10, 10}, {tall, flashing, "lime", "blue"}, {{2}});
    std::string frames;
    for (int tick = 0; tick < 11; ++tick) frames += display.next().at(5, 5) == Color("lime") ? 'g' : 'b';
    EXPECT_EQ(frames, "gggbbbbbbgg");
    map.remove(0, 0);
    map.add(1, 2, 14);
    EXPECT_EQ(inked(display.next()), (PixelRect{20, 90, 10, 10}));
}

TEST(TileLayers, LagBehindTheCameraByTheirParallax) {
    Offscreen display;
    TileMap map(display, {10, 10}, {"red"}, {{0, 0, 0, 0, 1}});
    map.parallaxOrigin = {50, 50};
    map[0].parallax = {0.25, 1};
    EXPECT_EQ(inked(display.next()).x, 40);
    display.camera.x = 40;
    EXPECT_EQ(inked(display.next()).x, 30);
}

TEST(DrawPasses, LieInLimnsOrderUnlessTheirLayersSayOtherwise) {
    for (const bool shuffled : {false, true}) {
        Offscreen display;
        const auto strip = [](double width, Color color) { return Component(width, 10, color); };
        Component top = strip(10, "white");
        Component actor = strip(30, "orange");
        Component scenery = strip(50, "cyan");
        Component backdrop = strip(80, "navy");
        Component below = strip(90, "gray");
        top.layer = 1;
        below.layer = -1;
        ParticleSystem particles(display);
        particles.emit(0, 0, {.width = 20, .height = 10, .color = "pink", .alphaFade = 0});
        display.fake.add(scenery);
        display.fake.bgComm = backdrop;
        TileMap map(display, {10, 10}, {"lime", "blue"}, {{1, 1, 1, 1, 1, 1, 1}});
        map.addMap({{2, 2, 2, 2, 2, 2}});
        map.show({1, 0});
        if (shuffled) display.add(top);
        display.add(below);
        display.add(actor);
        display.add(top);
        const Picture picture = display.next([&] { display.canvas.fillRect(0, 0, 40, 10, "red"); });
        for (int x = 5; const Color color : {"white", "pink", "orange", "red", "cyan", "blue", "lime", "navy", "gray"})
            EXPECT_EQ(picture.at(std::exchange(x, x + 10), 5), color);
    }
}

TEST(DrawPasses, ALayerSortedByYDrawsTheLowerInFront) {
    Offscreen display;
    Component tall(10, 30, "red");
    Component small(10, 10, "blue", 0, 10);
    display.add(tall);
    display.add(small);
    display.sortByY();
    EXPECT_EQ(display.next().at(5, 15), Color("red"));
    small.y = 21;
    EXPECT_EQ(display.next().at(5, 25), Color("blue"));
}

struct Statics : testing::Test {
    /// More than one tick's search covers, and all far out of view.
    Statics() {
        for (int i = 0; i < 20'000; ++i) display.fake.add(far.emplace_back(8, 8, "gray", 1e6 + i * 10.0, -1e7));
        display.next();
    }
    Offscreen display;
    std::deque<Component> far;
};

TEST_F(Statics, DoNotMoveAndShowAnyChangeInViewAtOnce) {
    Component sign(10, 10, "red", 5, 5);
    sign.speedX = 3;
    display.fake.add(sign);
    EXPECT_EQ(inked(display.next()), (PixelRect{5, 5, 10, 10}));
    sign.setImage(plainImage(2, 2, "lime"));
    sign.width = 4000;
    display.next();
    display.camera.x = 3000;
    EXPECT_EQ(countOf(display.next(), "lime"), 1000);
    sign.destroy();
    EXPECT_TRUE(inked(display.next()).empty());
}

TEST_F(Statics, AComponentThatGrowsIntoViewFromAfarIsEventuallyFound) {
    Component wall(10, 10, "red", -5000, 0);
    display.fake.add(wall);
    display.next();
    wall.width = 5010;
    steps(display, 20'001 / 512 + 1);
    EXPECT_EQ(display.next().at(5, 5), Color("red"));
}

TEST_F(Statics, ComeIntoViewAtOnceByTeleportOrRefreshAndOtherwiseSoon) {
    move::teleport(far[19'000], 0, 0);
    EXPECT_EQ(countOf(display.next(), "gray"), 64);
    std::tie(far[19'001].x, far[19'001].y) = std::pair(20, 0);
    display.fake.refresh();
    EXPECT_EQ(countOf(display.next(), "gray"), 2 * 64);
    std::tie(far[3].x, far[3].y) = std::pair(40, 0);
    steps(display, 4);
    EXPECT_EQ(countOf(display.next(), "gray"), 3 * 64);
}

TEST_F(Statics, KeepTheirOrderWhenMostAreGoneAndHaveScenesOfTheirOwn) {
    std::vector<Component> pile;
    for (const char* color : {"red", "lime", "blue"}) display.fake.add(pile.emplace_back(10, 10, color));
    display.fake.add(pile[0], 1);
    far.clear();
    EXPECT_EQ(display.next().at(5, 5), Color("blue"));
    pile[1].layer = 1;
    EXPECT_EQ(display.next().at(5, 5), Color("lime"));
    display.fake.scene = 1;
    EXPECT_EQ(display.next().at(5, 5), Color("red"));
    EXPECT_EQ(display.fake.count(), 1);
}

TEST_F(Statics, MayBeSpritesOrDrawThemselves) {
    Sprite torch(quarters(10), 10, 10, 4, 1);
    display.fake.add(torch);
    far[0].onDraw([](Component&, Canvas& canvas) { canvas.fillRect(50, 50, 5, 5, "white"); });
    display.fake.refresh();
    for (const Color color : {"red", "lime", "blue", "yellow"}) {
        const Picture picture = display.next();
        EXPECT_EQ(picture.at(5, 5), color);
        EXPECT_EQ(countOf(picture, "white"), 25);
    }
}

TEST(SpritePictures, ComeFromAGridWithGapsAndMayOverhangAHitBox) {
    Offscreen display;
    const Image gapped = imageOf(15, 15, [](int x, int y) {
        const bool gap = x % 7 < 2 || y % 7 < 2;
        return gap ? Color("magenta") : Color(x / 7 * 255, y / 7 * 255, 9);
    });
    const SpriteSheet sheet(gapped, {5, 5, 2, 2}, 4);
    Sprite sprite(sheet, 10, 10);
    sprite.stop();
    sprite.gotoFrame(2);
    display.add(sprite);
    EXPECT_EQ(countOf(display.next(), Color(0, 255, 9)), 25);

    sprite = Sprite(sheet.withHitBox({0, 4, 2, 1}), 10, 102);
    display.add(sprite);
    EXPECT_EQ(sprite.box(), (Rect{10, 102, 2, 1}));
    EXPECT_EQ(inked(display.next()), (PixelRect{10, 98, 5, 2}));
    sprite.faceLeft();
    EXPECT_EQ(inked(display.next()), (PixelRect{7, 98, 5, 2}));
}

TEST(ParticlePictures, FadeWhateverTheirColoursAlphaAndMoveBetweenTicks) {
    Offscreen display;
    ParticleSystem particles(display);
    particles.emit(0, 0,
                   {.width = 10,
                    .height = 10,
                    .color = "rgba(255 255 255 / 50%)",
                    .speedX = 20,
                    .friction = 1,
                    .alphaFade = 0.25});
    display.next();
    EXPECT_THAT(display.next().at(45, 5), IsNear(Color(64, 64, 64)));
    display.frame(display.deltaTime() / 2);
    EXPECT_EQ(inked(display.picture()), (PixelRect{50, 0, 10, 10}));
}

} // namespace
} // namespace limner
