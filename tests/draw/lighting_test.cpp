#include "support/pictures.hpp"

namespace limner {
namespace {

ON_EACH_RENDERER(LitFrame);

TEST_P(LitFrame, OneLineGivesATorchInTheDark) {
    Offscreen display(GetParam());
    display.backgroundColor("white");
    Component& hero = display.spawn(4, 4, Color::white(), 18, 48);
    display.spawn(6, 30, Color::white(), 40, 35).solid = Solid::Block;
    EXPECT_EQ(countOf(display.next(), Color::white()), 100 * 100);
    display.addLight(hero, 70, "red");
    const Picture lit = display.next();
    EXPECT_THAT(lit.at(99, 0), IsNear(Color(34, 36, 58)));
    EXPECT_THAT(lit.at(20, 50), IsNear(Color(255, 36, 58)));
    EXPECT_EQ(lit.at(55, 50), lit.at(99, 0)) << "behind the wall";
    EXPECT_GT(lit.at(20, 85).r, 100);
    hero.destroy();
    EXPECT_EQ(countOf(display.next(), Color::white()), 100 * 100);
}

TEST_P(LitFrame, FixedThingsAndHighLayersAreNotLit) {
    Offscreen display(GetParam());
    display.lighting = {.ambient = Color(100, 100, 100), .lastLayer = 2};
    const auto square = [&](double x, std::int16_t layer, bool fixed) {
        Component& c = display.spawn(10, 10, Color::white(), x, 0);
        c.layer = layer;
        c.stayFixed = fixed;
    };
    square(0, 2, false);
    square(10, -1, true);
    square(20, 3, false);
    square(30, 0, true);
    square(40, 3, true);
    const Picture picture = display.next();
    for (const int x : {5, 15}) EXPECT_THAT(picture.at(x, 5), IsNear(Color(100, 100, 100))) << x;
    for (const int x : {25, 35, 45}) EXPECT_EQ(picture.at(x, 5), Color::white()) << x;
}

TEST_P(LitFrame, EachCameraLightsItsOwnPictureOnce) {
    Offscreen display(GetParam());
    display.backgroundColor("white");
    display.lighting.ambient = Color(128, 128, 128);
    display.camera.lastLayer = 0;
    Camera& upper = display.addCamera();
    upper.firstLayer = 1;
    upper.lit = true;
    display.spawn(10, 10, Color::white(), 20, 20).layer = 1;
    display.addCamera(Rect{50, 50, 50, 50}).x = 500;
    display.addLight({525, 25}, 100);
    const Picture picture = display.next();
    EXPECT_THAT(picture.at(5, 5), IsNear(Color(128, 128, 128)));
    EXPECT_THAT(picture.at(25, 25), IsNear(Color(128, 128, 128)));
    EXPECT_THAT(picture.at(75, 75), IsNear("white"));
    EXPECT_THAT(picture.at(49, 75), IsNear(Color(128, 128, 128)));
}

TEST(LitFrames, AreTheSameOnBothRenderers) {
    const auto picturesOn = [](Renderer renderer) {
        Offscreen display(renderer, {.width = 203, .height = 131, .pixelArt = true});
        display.backgroundColor("linen");
        const TileMap map(display, {16, 16}, {{"tan", Solid::Block}}, {{}, {}, {0, 0, 1, 0, 0, 1, 1}, {}, {0, 1}});
        display.addLight({60, 70}, 150, "orange").flicker = 0.4;
        Light& beam = display.addLight({180, 10}, 200, "cyan");
        beam.cone = 1;
        beam.angle = 2.6;
        display.camera.x = 3.3;
        display.camera.setZoom(1.37);
        std::vector<Picture> pictures{display.next()};
        pictures.push_back(display.next([&] { display.camera.shakeRotation(0.3); }));
        EXPECT_EQ(display.renderer(), renderer);
        return pictures;
    };
    const std::vector<Picture> cpu = picturesOn(Renderer::Cpu);
    const std::vector<Picture> gl = picturesOn(Renderer::Gl);
    for (std::size_t i = 0; i < cpu.size(); ++i) {
        int worst = 0;
        for (std::size_t p = 0; p < cpu[i].pixels.size(); ++p)
            worst = std::max(worst, distance(cpu[i].pixels[p], gl[i].pixels[p]));
        EXPECT_LE(worst, 4) << "picture " << i;
        EXPECT_EQ(countOf(cpu[i], "linen"), 0) << "the light map covers every pixel";
    }
}

} // namespace
} // namespace limner
