#include "support/common.hpp"
#include "world_state.hpp"

#include <memory>

namespace limner {
namespace {

/// The main camera has the left half of the canvas, and another has the right.
struct SplitScreen : testing::Test {
    SplitScreen() {
        left.viewport = Rect{0, 0, 400, 400};
        right.x = 5000;
    }
    void pressAt(Point screen) {
        world.post(event::MouseMove{screen});
        world.post(event::MouseChange{MouseButton::Left, true});
        world.step();
    }
    Point mouse() const { return {world.mouse.x, world.mouse.y}; }
    const std::vector<Camera*>& cameras() const { return world.internals().cameras; }

    World world{{.width = 800, .height = 400}};
    Camera& left = world.camera;
    Camera& right = world.addCamera(Rect{400, 0, 400, 400});
};

TEST_F(SplitScreen, EachCameraCentresItsOwnTargetInItsViewport) {
    Component& one = world.spawn(10, 10, "red", 300, 300);
    Component& two = world.spawn(10, 10, "blue", 700, 600);
    one.speedX = two.speedY = 3;
    right.setZoom(2);
    steps(world, 3, [&](double) {
        left.follow(one);
        right.follow(two);
    });
    EXPECT_EQ(left.toScreen(at(one)), (Point{200, 200}));
    EXPECT_EQ(right.toScreen(at(two)), (Point{600, 200}));
    EXPECT_EQ(right.transform(0)(at(two) - Point{0, 3}), (Point{600, 200}));
}

TEST_F(SplitScreen, ANewCameraHasTheMainOnesWorldAndDoesNotSlideIntoPlace) {
    left.keepWithin({-100, -200, 3000, 2000});
    world.step();
    Camera& added = world.addCamera();
    added.x = 50;
    world.step();
    EXPECT_EQ(added.transform(0).origin, (Point{-50, 0}));
    EXPECT_EQ((Rect{added.worldX, added.worldY, added.worldWidth, added.worldHeight}), (Rect{-100, -200, 3000, 2000}));
}

TEST_F(SplitScreen, AViewportIsCutToTheCanvasWhateverItHolds) {
    world.scale(600, 300);
    EXPECT_EQ(right.screen(), (Rect{400, 0, 200, 300}));
    for (const Rect& empty : {Rect{notANumber, 0, 9, 9}, Rect{0, 0, 9, notANumber}, Rect{50, 50, -9, 9},
                              Rect{1e300, 0, 9, 9}, Rect{-infinity, 0, infinity, 9}}) {
        right.viewport = empty;
        EXPECT_EQ(right.screen(), Rect{});
    }
    right.viewport = Rect{-9, -9, infinity, 1e300};
    EXPECT_EQ(right.screen(), (Rect{0, 0, 600, 300}));
}

TEST_F(SplitScreen, PointersGoThroughTheTopmostCameraThatHasABackground) {
    Camera& minimap = world.addCamera(Rect{350, 0, 100, 100});
    minimap.setZoom(0.125);
    world.addCamera().x = -9000;
    world.addCamera(Rect{400, 0, 400, 400}).background = Color::transparent();

    world.post(event::TouchChange{1, {100, 200}, true});
    world.post(event::TouchChange{2, {400, 200}, true});
    world.post(event::TouchChange{3, {410, 10}, true});
    world.step();
    std::vector<Point> places;
    places.reserve(world.touches.size());
    for (const Touch& touch : world.touches) places.push_back({touch.x, touch.y});
    EXPECT_THAT(places, ElementsAre(Point{100, 200}, Point{5000, 200}, Point{480, 80}));

    minimap.hidden = true;
    pressAt({410, 10});
    EXPECT_EQ(mouse(), (Point{5010, 10}));
}

TEST_F(SplitScreen, AComponentIsClickedWhereACameraShowsIt) {
    left.lastLayer = right.lastLayer = 9;
    world.addCamera().firstLayer = 10;
    Component& shown = world.spawn(20, 20, "red", 5090, 90);
    Component& pastTheLeftView = world.spawn(20, 20, "red", 490, 90);
    Component& button = world.spawn(20, 20, "red", 490, 90);
    Component& inAnotherLayer = world.spawn(20, 20, "red", 5090, 90);
    button.layer = inAnotherLayer.layer = 10;
    pressAt({500, 100});
    EXPECT_TRUE(shown.clicked());
    EXPECT_TRUE(button.clicked());
    EXPECT_FALSE(pastTheLeftView.clicked());
    EXPECT_FALSE(inAnotherLayer.clicked());

    world.addCamera(Rect{450, 50, 100, 100}).y = 9000;
    world.step();
    EXPECT_FALSE(shown.clicked() || button.clicked()) << "a minimap covers both";
}

TEST_F(SplitScreen, DestroyOutsideSparesWhatAnyCameraShowsOrIsAboutTo) {
    right.keepWithin({5000, 0, 400, 400});
    Group<> shots(world, {.destroyOutside = true});
    const Ref<> shown = shots.spawn(10, 10, "red", 5300, 100);
    const Ref<> coming = shots.spawn(10, 10, "red", 4000, 100);
    const Ref<> leaving = shots.spawn(10, 10, "red", 6000, 100);
    for (Component& shot : shots) shot.speedX = 20;
    steps(world, 3);
    EXPECT_TRUE(shown && coming);
    EXPECT_FALSE(leaving);
    steps(world, 5);
    EXPECT_FALSE(shown);
}

TEST_F(SplitScreen, StaticSpritesPlayInEveryViewAndOnceWhereViewsOverlap) {
    world.addCamera(Rect{0, 0, 100, 100});
    const Image sheet(64, 4, std::vector<Color>(256));
    std::vector<Sprite> sprites;
    for (const double x : {20.0, 300.0, 5100.0, 3000.0}) sprites.emplace_back(sheet, 4, 4, 16, 1, x, 20);
    for (Sprite& sprite : sprites) world.fake.add(sprite);
    steps(world, 5);
    EXPECT_GT(sprites[1].currentFrame, 0);
    EXPECT_EQ(sprites[0].currentFrame, sprites[1].currentFrame);
    EXPECT_EQ(sprites[2].currentFrame, sprites[1].currentFrame);
    EXPECT_EQ(sprites[3].currentFrame, 0);
}

TEST_F(SplitScreen, TheStateHashCountsAnAddedCameraUntilItIsRemoved) {
    const std::uint64_t before = world.stateHash();
    right.y = 1;
    EXPECT_NE(world.stateHash(), before);
    world.removeCamera(right);
    EXPECT_EQ(world.stateHash(), World({.width = 800, .height = 400}).stateHash());
}

TEST_F(SplitScreen, ARemovedCameraIsSafeToUseAndIsNotHandedOutAgainSoon) {
    right.fade("red", 0, [] { ADD_FAILURE(); });
    world.removeCamera(right);
    world.removeCamera(right);
    int added = 0;
    for (; added < 100; ++added) {
        right.x = 77;
        Camera& next = world.addCamera();
        EXPECT_EQ(next.x, 0);
        steps(world, 2);
        world.removeCamera(next);
        if (&next == &right) break;
    }
    EXPECT_EQ(added, 63);
    EXPECT_THAT(cameras(), ElementsAre(&left));
}

TEST_F(SplitScreen, TooManyCamerasAndRemovingTheMainOneAreReported) {
    const Reports reports;
    for (int i = 2; i <= World::maxCameras; ++i) world.addCamera().x = i;
    world.removeCamera(left);
    EXPECT_EQ(cameras().size(), World::maxCameras);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("16 already"), HasSubstr("main camera")));
}

TEST_F(SplitScreen, AFadesHandlerMayRemoveAndAddCameras) {
    std::string calls;
    right.fade("red", 0, [&] {
        world.removeCamera(right);
        world.addCamera().fade("red", 0, [&] { calls += "c"; });
        calls += "a";
    });
    world.addCamera().fade("red", 0, [&] { calls += "b"; });
    steps(world, 2);
    EXPECT_EQ(calls, "ab");
    world.step();
    EXPECT_EQ(calls, "abc");
}

TEST(Cameras, WhatAFadesHandlerHoldsMayUseTheWorldAsItEnds) {
    int width = 0;
    {
        World world;
        const std::shared_ptr<World> guard(&world, [&](const World* ending) { width = ending->width(); });
        world.camera.fade("red", 500, [guard] {});
    }
    EXPECT_EQ(width, 480);
}

} // namespace
} // namespace limner
