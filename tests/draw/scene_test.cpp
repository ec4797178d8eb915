#include "files.hpp"
#include "painter.hpp"
#include "support/pictures.hpp"

namespace limner {
namespace {

ON_EACH_RENDERER(Scenes);

TEST_P(Scenes, DrawBackgroundThenCanvasThenComponentsInOrder) {
    Offscreen display(GetParam());
    Component first(20, 10, "green", 10, 0);
    Component second(20, 10, "blue", 20, 0);
    Component hidden(100, 100, "white");
    Component elsewhere(100, 100, "white");
    hidden.hide();
    for (Component* c : {&first, &second, &hidden}) display.add(*c);
    display.add(elsewhere, 1);
    const Picture picture = display.next([&] { display.canvas.fillRect(0, 0, 50, 10, "red"); });
    EXPECT_THAT((std::vector{picture.at(5, 5), picture.at(15, 5), picture.at(25, 5), picture.at(55, 5)}),
                ElementsAre(Color("red"), Color("green"), Color("blue"), Color("black")));
}

TEST_P(Scenes, LayersOverrideTheOrderAndCanChangeAtAnyTime) {
    Offscreen display(GetParam());
    Component a(10, 10, "red");
    Component b(10, 10, "blue");
    display.add(a);
    display.add(b);
    const auto top = [&](int layerA, int layerB, int canvasLayer) {
        a.layer = static_cast<std::int16_t>(layerA);
        b.layer = static_cast<std::int16_t>(layerB);
        return display
            .next([&] {
                display.canvas.layer = static_cast<std::int16_t>(canvasLayer);
                display.canvas.fillRect(0, 0, 10, 10, "lime");
            })
            .at(5, 5);
    };
    EXPECT_EQ(top(256, 255, 0), Color("red"));
    EXPECT_EQ(top(3, 3, 3), Color("blue"));
    EXPECT_EQ(top(-1, -300, 0), Color("lime"));
    EXPECT_EQ(top(0, 0, 0), Color("blue"));
    EXPECT_EQ(top(0, 0, 1), Color("lime"));
}

TEST_P(Scenes, AReplacedUpdateRunsOnceATickInItsOwnPlaceAndIsNeverCulled) {
    struct Far : Component {
        int calls = 0;
        void update(Canvas& canvas) override {
            ++calls;
            canvas.translate(5, 0); // which must not leak to the next
            canvas.fillRect(0, 0, 30, 10, "red");
        }
    } far;
    far.x = 9000;
    Component under(40, 10, "blue");
    Component over(10, 10, "white", 10, 0);
    over.onDraw([](Component& self, Canvas& canvas) {
        self.color = "lime";
        self.update(canvas);
        self.color = "white";
    });
    Offscreen display(GetParam());
    display.add(under);
    display.add(static_cast<Component&>(far));
    display.add(over);
    for (int frame = 0; frame < 4; ++frame) display.frame(1.0 / 240);
    const Picture picture = display.picture();
    EXPECT_EQ(far.calls, 1);
    EXPECT_THAT((std::vector{picture.at(2, 5), picture.at(7, 5), picture.at(12, 5), picture.at(22, 5)}),
                ElementsAre(Color("blue"), Color("red"), Color("lime"), Color("red")));
}

TEST_P(Scenes, FixedThingsHoldTheirPixelsUnderFollowZoomAndShake) {
    Offscreen display(GetParam());
    Component hero(0, 0, "red", 300, 300);
    Component hud(20, 10, "white", 14, 28);
    hero.speedX = 3.7;
    display.add(hero);
    display.add(hud);
    for (int frame = 0; frame < 30; ++frame) {
        display.frame(1.0 / 144, [&](double) {
            hud.fixed();
            display.camera.follow(hero, true);
            display.camera.setZoom(1.5);
            display.camera.shake(5, 5);
            display.camera.shakeRotation(0.1);
        });
        ASSERT_EQ(inked(display.picture()), (PixelRect{14, 28, 20, 10}));
    }
}

TEST_P(Scenes, GradientsRunTowardsTheirSide) {
    Offscreen display(GetParam());
    display.lgradient(Side::Right, "black", "white");
    EXPECT_THAT(display.next().at(74, 3), IsNear(Color(190, 190, 190)));
    display.lgradient(Side::Top, "red", "blue");
    EXPECT_THAT(display.next().at(3, 0), IsNear("blue"));
    display.rgradient("white", "black");
    const Picture radial = display.next();
    EXPECT_THAT(radial.at(50, 50), IsNear(Color(252, 252, 252)));
    EXPECT_THAT(radial.at(99, 50), IsNear(Color(76, 76, 76)));
    EXPECT_THAT(radial.at(0, 0), IsNear(Color(2, 2, 2)));
    display.backgroundColor("rgba(255,0,0,0.5)");
    EXPECT_EQ(display.next().at(0, 0), Color(255, 127, 127));
}

/// Where a 10 px box shows in the frame halfway through a tick in which `change` runs.
int halfwayX(const std::function<void(Display&, Component&)>& change) {
    Offscreen display(Renderer::Cpu, {.width = 400, .height = 400});
    Component box(10, 10, "white", 100, 0);
    display.add(box);
    display.add(box, 1);
    display.next();
    display.frame(display.deltaTime() / 2, [&](double) { change(display, box); });
    return inked(display.picture()).x;
}

TEST(Interpolation, ShowsMotionBetweenTicks) {
    EXPECT_EQ(halfwayX([](Display&, Component& c) { c.speedX = 200; }), 200);
    EXPECT_EQ(halfwayX([](Display&, Component& c) { c.x += 20; }), 110);
    EXPECT_EQ(halfwayX([](Display& d, Component&) { d.camera.x += 40; }), 80);
    EXPECT_EQ(halfwayX([](Display& d, Component& c) { d.tween(c, &Component::x, 50, 400, {.ease = Ease::Linear}); }),
              150);
    EXPECT_EQ(halfwayX([](Display&, Component& c) {
                  c.speedX = 20;
                  c.onDraw([](Component& self, Canvas& canvas) { canvas.fillRect(self.x, 0, 5, 5, "red"); });
              }),
              110);
}

TEST(Interpolation, NeverInterpolatesATeleport) {
    EXPECT_EQ(halfwayX([](Display&, Component& c) { move::teleport(c, 110, 0); }), 110);
    EXPECT_EQ(halfwayX([](Display&, Component& c) { c.x = 390; }), 390);
    EXPECT_EQ(halfwayX([](Display&, Component& c) { c.onMove([](Component& self) { self.x = 2; }); }), 2);
    EXPECT_EQ(halfwayX([](Display& d, Component&) { d.camera.x = -200; }), 300);
    const auto reuse = [](Display&, Component& c) {
        c.hide();
        c.show();
        c.x = 120;
    };
    const auto respawn = [](Display& d, Component& c) {
        c.destroy();
        d.add(c);
        c.x = 120;
    };
    const auto changeScene = [](Display& d, Component& c) {
        d.scene = 1;
        c.x = 120;
    };
    EXPECT_EQ(halfwayX(reuse), 120);
    EXPECT_EQ(halfwayX(respawn), 120);
    EXPECT_EQ(halfwayX(changeScene), 120);
}

TEST(Interpolation, ALockedCameraJumpsWithItsTargetAndZoomsAboutIt) {
    Offscreen display;
    Component hero(4, 4, "white", 300, 300);
    display.add(hero);
    for (int frame = 0; frame < 60; ++frame) {
        display.frame(1.0 / 144, [&](double) {
            if (display.frameNo() == 5) move::teleport(hero, 310, 600);
            display.camera.setZoom(display.camera.zoom() * 1.03);
            display.camera.follow(hero);
        });
        const PixelRect shown = inked(display.picture());
        ASSERT_EQ((Point{1.0 * shown.x, 1.0 * shown.y}), (Point{50, 50})) << frame;
    }
}

TEST(Culling, ListsOnlyWhatTheViewShowsUnderZoomAndRotation) {
    World world({.width = 100, .height = 100});
    std::vector<Component> grid;
    for (int y = -1000; y < 1000; y += 20)
        for (int x = -1000; x < 1000; x += 20) world.add(grid.emplace_back(10, 10, "red", x + 5, y + 5));
    const auto media = openMedia();
    Painter painter(*media);
    const auto listed = [&] {
        world.step();
        return painter.paint(world, {100, 100}).quads.size();
    };
    EXPECT_EQ(listed(), 25);
    world.camera.setZoom(0.5);
    EXPECT_EQ(listed(), 100);
    world.camera.shakeRotation(trig::pi / 4);
    EXPECT_THAT(listed(), testing::AllOf(testing::Ge(100), testing::Le(144)));
}

TEST_P(Scenes, ATurnedThingThatOnlyReachesIntoViewIsDrawn) {
    Offscreen display(GetParam());
    Component bar(4, 200, "white", -52, -50);
    bar.angle = trig::pi / 2;
    display.add(bar);
    EXPECT_EQ(inked(display.next()), (PixelRect{0, 48, 50, 4}));
}

/// Where the picture's left edge is in each frame of some ticks, at four frames a tick.
std::vector<int> leftEdges(Display& display, int ticks, const std::function<void()>& update = [] {}) {
    std::vector<int> edges;
    for (int frame = 0; frame < 4 * ticks; ++frame) {
        display.frame(display.deltaTime() / 4, [&](double) { update(); });
        edges.push_back(inked(display.picture()).x);
    }
    return edges;
}

TEST(Interpolation, ATeleportByATweenOrItsCallbackIsNotInterpolatedLater) {
    Offscreen display;
    Component box(4, 4, "white", 10, 0);
    display.add(box);
    display.next();
    move::glideX(box, 0, 34);
    EXPECT_THAT(leftEdges(display, 3), testing::Each(34));
    display.tween(box, &Component::height, 0, 5, {.onDone = [](Component& c) { c.x = 50; }});
    EXPECT_THAT(leftEdges(display, 3), testing::Each(50));
}

TEST(Interpolation, AFixedComponentSlidesBetweenTicks) {
    Offscreen display;
    Component hud(4, 4, "white");
    hud.stayFixed = true;
    display.add(hud);
    display.next();
    display.tween(hud, &Component::aX, 50, 24, {.ease = Ease::Linear});
    EXPECT_THAT(leftEdges(display, 2, [&] { display.camera.x += 7; }), ElementsAre(2, 4, 6, 8, 10, 12, 14, 16));
}

TEST(Interpolation, AComponentThatDrawsItselfTurnsBetweenTicks) {
    std::vector<std::vector<int>> edges;
    for (const bool drawsItself : {false, true}) {
        Offscreen display;
        Component bar(2, 90, "white", 49, 5);
        if (drawsItself) bar.onDraw([](Component& self, Canvas& canvas) { self.update(canvas); });
        display.add(bar);
        display.next();
        edges.push_back(leftEdges(display, 1, [&] { bar.angle += 0.5; }));
    }
    EXPECT_EQ(edges[0], edges[1]);
    EXPECT_GT(edges[1].front(), edges[1].back());
}

TEST(Interpolation, ALockedCameraIsSmoothWithAnOffsetOrATargetInNoScene) {
    Offscreen display;
    Component hero(4, 4, "white", 300, 300);
    Component focus;
    hero.speedX = 8;
    display.add(hero);
    display.camera.followOffset = {20, 0};
    const auto follow = [&] {
        hero.speedX -= 1;
        display.camera.follow(hero);
    };
    display.next(follow);
    EXPECT_THAT(leftEdges(display, 4, follow), testing::Each(30));
    EXPECT_THAT(leftEdges(display, 4,
                          [&] {
                              move::teleport(focus, hero.x + hero.speedX, hero.y);
                              display.camera.follow(focus);
                          }),
                testing::Each(30));
}

TEST(Order, AComponentAddedByATweensCallbackIsRightInItsFirstFrame) {
    Offscreen display;
    Component trigger;
    Component hud(4, 4, "white", 10, 10);
    hud.stayFixed = true;
    hud.onDraw([](Component& self, Canvas& canvas) { canvas.fillRect(self.x, self.y, 8, 8, "red"); });
    display.camera.x = 500;
    display.tween(trigger, &Component::x, 0, 1, {.onDone = [&](Component&) { display.add(hud); }});
    EXPECT_EQ(inked(display.next()), (PixelRect{10, 10, 8, 8}));
}

} // namespace
} // namespace limner
