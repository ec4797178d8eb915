// Blend modes, clipping, flashes, outlines, and nine-slice and tiled images.
#include "support/pictures.hpp"

#include <numbers>

namespace limner {
namespace {

ON_EACH_RENDERER(Styled);

/// A blue plus sign on a transparent 6x6 square.
Image plusSign() {
    return imageOf(6, 6, [](int x, int y) { return x / 2 == 1 || y / 2 == 1 ? Color("blue") : Color::transparent(); });
}

TEST_P(Styled, MultiplyAndScreenWorkForComponentsDrawingAndParticles) {
    Offscreen display(GetParam());
    display.backgroundColor({200, 100, 50});
    display.spawn(10, 10, plainImage(10, 10, {128, 128, 255})).blend = Blend::Multiply;
    Component& faint = display.spawn(20, 20, "black", 20, 0, Type::Circle);
    faint.blend = Blend::Multiply;
    faint.alpha = 0.5;
    ParticleSystem particles(display);
    particles.emit(70, 70,
                   {.width = 10, .height = 10, .color = Color(0, 0, 255), .blend = Blend::Multiply, .alphaFade = 0});
    for (int frame = 0; frame < 2; ++frame) { // the second has the image cached
        const Picture picture = display.next([&] {
            display.canvas.blend = Blend::Screen;
            display.canvas.fillRect(50, 0, 10, 10, {128, 128, 0});
        });
        EXPECT_THAT(picture.at(5, 5), IsNear(Color(100, 50, 50)));
        EXPECT_THAT(picture.at(30, 10), IsNear(Color(100, 50, 25)));
        EXPECT_THAT(picture.at(55, 5), IsNear(Color(228, 178, 50)));
        EXPECT_THAT(picture.at(75, 75), IsNear(Color(0, 0, 50)));
        EXPECT_EQ(picture.at(10, 5), Color(200, 100, 50));
    }
}

TEST_P(Styled, EraseCutsAHoleInItsOwnLayerOnly) {
    Offscreen display(GetParam());
    display.spawn(100, 100, "lime").layer = -1;
    display.spawn(100, 100, "red");
    display.spawn(10, 20, "white", 30, 40).blend = Blend::Erase;
    const Picture picture = display.next();
    EXPECT_EQ(countOf(picture, "lime"), 200);
    EXPECT_EQ(countOf(picture, "red"), 9800);
}

TEST_P(Styled, ClipsNestAndFollowTheTransformAndTheCamera) {
    Offscreen display(GetParam());
    display.camera.x = 5;
    Canvas& canvas = display.canvas;
    const Picture picture = display.next([&] {
        canvas.save();
        canvas.translate(20, 20);
        canvas.clipRect(0, 0, 40, 40);
        canvas.clipRect(13, -50, 100, 71);
        canvas.fillCircle(0, 0, 500, "red");
        canvas.clipRect(500, 0, 10, 10);
        canvas.fillRect(-999, -999, 9999, 9999, "white");
        canvas.restore();
        canvas.fillRect(5, 90, 10, 10, "lime");
    });
    EXPECT_EQ(countOf(picture, "red"), 27 * 21);
    EXPECT_EQ(picture.at(28, 20), Color("red"));
    EXPECT_EQ(countOf(picture, "lime"), 100);
    EXPECT_EQ(countOf(picture, "white"), 0);
}

TEST_P(Styled, AFlashFillsTheOpaquePixelsAndDiesAway) {
    Offscreen display(GetParam());
    Component& plain = display.spawn(6, 6, plusSign());
    Component& selfDrawn = display.spawn(6, 6, plusSign(), 20, 0);
    selfDrawn.onDraw([](Component& self, Canvas& canvas) { self.update(canvas); });
    Component& box = display.spawn(2, 10, "blue", 40, 0);
    display.next();
    const Picture hit = display.next([&] {
        for (Component* each : {&plain, &selfDrawn, &box}) each->flash("yellow", 100);
    });
    EXPECT_EQ(countOf(hit, "yellow"), 60);
    EXPECT_EQ(countOf(hit, "black"), 10000 - 60);

    steps(display, 4);
    EXPECT_THAT(display.next().at(2, 2), IsNear(Color(85, 85, 170)));
    EXPECT_EQ(countOf(display.next(), "blue"), 60);
}

TEST_P(Styled, ATintKeepsTheComponentsOpacityAndSurvivesAMove) {
    Offscreen display(GetParam());
    display.backgroundColor("lime");
    Component first(6, 6, plusSign());
    display.add(first);
    first.alpha = 0.5;
    first.setTint("red");
    Component moved = std::move(first);
    EXPECT_THAT(display.next().at(2, 2), IsNear(Color(128, 127, 0)));
    moved.setTint(Color::transparent());
    EXPECT_THAT(display.next().at(2, 2), IsNear(Color(0, 127, 128)));
}

TEST_P(Styled, ATintOrAShaderKeepsItsComponentsBlend) {
    Offscreen display(GetParam());
    display.backgroundColor({200, 100, 0});
    Component& sprite = display.spawn(20, 20, imageOf(20, 20, [](int, int) { return Color("lime"); }));
    Shader same("vec4 effect(vec2 uv) { return picture(uv); }", "same");
    same.fallback().brightness = 1.001;
    sprite.setTint({128, 0, 255});
    for (const Shader& shader : {Shader(), same}) {
        sprite.setShader(shader);
        sprite.setOutline("white", 1);
        sprite.blend = Blend::Multiply;
        EXPECT_THAT(display.next().at(10, 10), IsNear(Color(100, 0, 0)));
        sprite.blend = Blend::Screen;
        EXPECT_THAT(display.next().at(10, 10), IsNear(Color(228, 100, 255)));
    }
}

TEST_P(Styled, AnOutlineHugsTheOpaquePixelsAndDoesNotShowThrough) {
    Offscreen display(GetParam(), {.width = 100, .height = 100, .pixelArt = true});
    Component& sign = display.spawn(6, 6, plusSign(), 10, 10);
    sign.setOutline("red");
    Picture picture = display.next();
    EXPECT_EQ(countOf(picture, "red"), 20);
    EXPECT_EQ(inked(picture), (PixelRect{9, 9, 8, 8}));

    sign.width = sign.height = 24; // its line is then as thick as one of its own pixels
    sign.alpha = 0.5;
    picture = display.next();
    EXPECT_EQ(inked(picture), (PixelRect{6, 6, 32, 32}));
    EXPECT_THAT(picture.at(22, 22), IsNear(Color(0, 0, 128)));
}

TEST_P(Styled, ShapesAndTextHaveOutlinesToo) {
    Offscreen display(GetParam());
    Component& shape = display.spawn(20, 10, "blue", 30, 30);
    shape.setOutline("red", 2);
    EXPECT_EQ(countOf(display.next(), "red"), 24 * 14 - 200);
    shape.type = Type::Circle;
    EXPECT_NEAR(area(display.next()), std::numbers::pi * (144 - 100), 14);

    shape.setText("I", "30px Arial", "blue");
    const PixelRect outlined = inked(display.next());
    shape.setOutline("red", 0);
    EXPECT_EQ(outlined.height, inked(display.next()).height + 4);
}

TEST_P(Styled, ANineSliceKeepsItsBorders) {
    Offscreen display(GetParam());
    const Image frame = imageOf(7, 7, [](int x, int y) {
                            const int edges = (x < 2 || x > 3 ? 1 : 0) + (y < 1 || y > 4 ? 1 : 0);
                            return std::array<Color, 3>{"blue", "lime", "red"}[edges];
                        }).nineSlice(2, 1, 3, 2);
    Component& panel = display.spawn(60, 40, frame, 10.3, 10);
    Picture picture = display.next();
    EXPECT_EQ(countOf(picture, "red"), 15);
    EXPECT_EQ(countOf(picture, "blue"), 55 * 37);
    EXPECT_EQ(countOf(picture, "black"), 10000 - 2400);

    panel.destroy();
    picture = display.next([&] { display.canvas.drawImage(frame, {0, 0, 5, 30}); });
    EXPECT_EQ(countOf(picture, "red"), 15);
    EXPECT_EQ(countOf(picture, "blue"), 0);
}

TEST_P(Styled, ATiledImageRepeatsIsCutAtItsEdgeAndCostsOnlyWhatIsInView) {
    Offscreen display(GetParam());
    const Image stripes = imageOf(8, 8, [](int x, int) { return x < 2 ? "red" : "blue"; }).tiled();
    Component& floor = display.spawn(25, 13, stripes, 3, 3);
    const Picture picture = display.next();
    EXPECT_EQ(inked(picture), (PixelRect{3, 3, 25, 13}));
    EXPECT_EQ(countOf(picture, "red"), 7 * 13);

    floor.width = floor.height = 8e9;
    floor.x = floor.y = -4e9;
    EXPECT_EQ(countOf(display.next(), "red"), 26 * 100);
}

} // namespace
} // namespace limner
