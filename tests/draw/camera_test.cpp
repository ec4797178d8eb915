// What several cameras, fades and a small canvas look like.
#include "support/pictures.hpp"

#include <set>

namespace limner {
namespace {

ON_EACH_RENDERER(Cameras);

/// The smallest box round the pixels of a colour.
PixelRect boxOf(Picture picture, Color color) {
    for (Color& pixel : picture.pixels) pixel = pixel == color ? Color::white() : Color();
    return inked(picture);
}

TEST_P(Cameras, ASplitScreenShowsEachViewInItsOwnHalfAndFixedThingsOnce) {
    Offscreen display(GetParam(), {.width = 100, .height = 50, .windowScale = 2});
    display.camera.viewport = Rect{0, 0, 50, 50};
    Camera& right = display.addCamera(Rect{50, 0, 50, 50});
    right.setZoom(2);
    right.background = "navy";
    const Component& one = display.spawn(100, 4, "red", 200, 200);
    const Component& two = display.spawn(4, 4, "lime", 600, 600);
    display.spawn(400, 2, "blue", 400, 590);
    display.spawn(2, 50, Color(255, 255, 255, 128), 49, 0).stayFixed = true;

    const Picture picture = display.next([&] {
        display.camera.follow(one);
        right.follow(two);
    });
    EXPECT_EQ(boxOf(picture, "red"), (PixelRect{50, 50, 48, 8})) << "up to the divider";
    EXPECT_EQ(boxOf(picture, "lime"), (PixelRect{150, 50, 16, 16}));
    EXPECT_EQ(boxOf(picture, "blue"), (PixelRect{102, 10, 98, 8}));
    EXPECT_THAT(picture.at(99, 90), IsNear(Color(128, 128, 128)));
    EXPECT_THAT(picture.at(100, 90), IsNear(Color(128, 128, 192)));
}

TEST_P(Cameras, AMinimapShowsItsLayersOfTheWholeWorldOverTheMainView) {
    Offscreen display(GetParam());
    display.backgroundColor("white");
    Camera& minimap = display.addCamera(Rect{50, 0, 50, 50});
    minimap.setZoom(0.05);
    minimap.background = Color(0, 0, 0, 128);
    minimap.lastLayer = 0;
    TileMap map(display, TileLayout{100, 100}, std::vector<TileKind>{"lime"});
    map.addMap();
    map.add(1, 9, 9);
    Component scenery(100, 200, "blue", 500, 400);
    display.fake.add(scenery);
    display.spawn(40, 40, "red", 0, 60);
    display.spawn(40, 40, "magenta", 60, 60).layer = 1;

    const Picture picture = display.next();
    EXPECT_EQ(boxOf(picture, "lime"), (PixelRect{95, 45, 5, 5}));
    EXPECT_EQ(boxOf(picture, "blue"), (PixelRect{75, 20, 5, 10}));
    EXPECT_EQ(countOf(picture, "red"), 40 * 40 + 2 * 2);
    EXPECT_EQ(countOf(picture, "magenta"), 40 * 40);
    EXPECT_THAT(picture.at(70, 5), IsNear(Color(127, 127, 127)));

    display.removeCamera(minimap);
    EXPECT_EQ(countOf(display.next(), "white"), 100 * 100 - 2 * 40 * 40);
}

TEST_P(Cameras, AHudCameraIsUntouchedByTheMainOnesZoomShakeAndFade) {
    Offscreen display(GetParam());
    display.camera.lastLayer = 9;
    display.addCamera().firstLayer = 10;
    display.spawn(1000, 1000, "red");
    display.spawn(30, 10, "lime", 5, 5).layer = 10;
    display.camera.centerOn({500, 500});
    display.camera.zoomTo(3);
    display.camera.shakeFor(1000, 20, 0.3);
    EXPECT_EQ(countOf(display.next(), "red"), 100 * 100 - 300);

    display.camera.fade("blue", 0);
    const Picture faded = display.next();
    EXPECT_EQ(boxOf(faded, "lime"), (PixelRect{5, 5, 30, 10}));
    EXPECT_EQ(countOf(faded, "blue"), 100 * 100 - 300);
}

TEST_P(Cameras, AHudCameraIsNotLitAndLeavesASplitScreenItsOtherFixedThings) {
    Offscreen display(GetParam());
    display.camera.viewport = Rect{0, 0, 50, 100};
    display.camera.lastLayer = 9;
    Camera& hud = display.addCamera();
    hud.firstLayer = hud.lastLayer = 10;
    display.lighting.ambient = Color();
    display.spawn(30, 10, "lime", 5, 5).layer = 10;
    for (const int layer : {0, 10, 11}) {
        Component& fixed = display.spawn(2, 2, Color(255, 0, 0, 128), 60 + 2 * layer, 50);
        fixed.stayFixed = true;
        fixed.layer = static_cast<std::int16_t>(layer);
    }
    EXPECT_EQ(countOf(display.next(), "lime"), 300);
    for (const int x : {60, 80, 82}) EXPECT_THAT(display.next().at(x, 50), IsNear(Color(128, 0, 0))) << x;
    hud.lit = true;
    EXPECT_EQ(countOf(display.next(), "lime"), 0);
}

TEST_P(Cameras, AFadeAndAFlashCoverOnlyTheirViewportsAndMoveOnBetweenTicks) {
    Offscreen display(GetParam());
    display.backgroundColor("blue");
    display.camera.viewport = Rect{0, 0, 100, 50};
    display.camera.fade("red", 1000.0 * 4 / 60);
    display.addCamera(Rect{0, 50, 100, 50}).flash("white", 1000.0 * 4 / 60);
    for (int frame = 1; frame <= 10; ++frame) {
        display.frame(display.deltaTime() / 2);
        const int done = std::min(255 * frame / 8, 255);
        const Picture picture = display.picture();
        EXPECT_THAT(picture.at(50, 49), IsNear(Color(done, 0, 255 - done))) << frame;
        EXPECT_THAT(picture.at(50, 50), IsNear(Color(255 - done, 255 - done, 255))) << frame;
    }
}

TEST_P(Cameras, PixelArtScrollsByScreenPixelsUnderATargetThatHoldsStill) {
    Offscreen display(GetParam(), {.width = 320, .height = 180, .pixelArt = true, .windowScale = 4});
    const Image sheet = imageOf(48, 48, [](int x, int y) { return x / 16 == 1 && y / 16 == 1 ? "lime" : "magenta"; });
    TileMap map(display, TileLayout{16, 16}, std::vector<TileKind>{TileKind(sheet.region(16, 16, 16, 16)), "blue"});
    map.addMap();
    for (int y = 0; y < 40; ++y)
        for (int x = 0; x < 40; ++x) map.add(x == 20 && y == 17 ? 2 : 1, x, y);
    display.spawn(16, 16, plainImage(16, 16, "yellow"), 21 * 16, 17 * 16);
    Component& hero = display.spawn(8, 8, plainImage(8, 8, "red"), 300.3, 300.6);
    hero.speedX = 31.7 / 60;
    hero.speedY = -13.1 / 60;
    const Update follow = [&](double) { display.camera.follow(hero); };
    display.frame(2.0 / 60, follow);

    std::set<int> steps;
    int lastX = boxOf(display.picture(), "blue").x;
    for (int frame = 0; frame < 10; ++frame) {
        display.frame(1.0 / 144, follow);
        const Picture picture = display.picture();
        const PixelRect tile = boxOf(picture, "blue");
        steps.insert(std::exchange(lastX, tile.x) - tile.x);
        ASSERT_EQ(boxOf(picture, "red"), (PixelRect{640, 360, 32, 32}));
        ASSERT_EQ(boxOf(picture, "yellow"), (PixelRect{tile.x + 64, tile.y, 64, 64})) << "a sprite moves with the map";
        ASSERT_EQ(countOf(picture, "lime"), 1280 * 720 - 2 * 64 * 64 - 32 * 32);
    }
    EXPECT_THAT(steps, ElementsAre(0, 1));
}

} // namespace
} // namespace limner
