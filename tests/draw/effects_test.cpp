#include "support/pictures.hpp"

#include <cmath>
#include <numbers>

#include <numbers>

namespace limner {
namespace {

ON_EACH_RENDERER(WithEffects);

TEST_P(WithEffects, BlurSpreadsAShapeAndKeepsItsLight) {
    Offscreen display(GetParam());
    display.spawn(20, 20, "white", 40, 40);
    for (const double radius : {0.7, 2.0, 5.0, 9.0}) {
        display.camera.effects.blur = radius;
        const Picture picture = display.next();
        EXPECT_NEAR(area(picture), 400, 16) << radius;
        // One radius outside a straight edge, a Gaussian leaves 16%.
        const double across = std::erf(10 / radius / std::numbers::sqrt2);
        const int outside = 60 + static_cast<int>(radius);
        EXPECT_NEAR(picture.at(outside, 50).r / 255.0,
                    across * std::erfc((outside + 0.5 - 60) / radius / std::numbers::sqrt2) / 2, 0.05)
            << radius;
    }
}

TEST_P(WithEffects, BlurDoesNotDarkenTheEdgesOfAnyFrame) {
    Offscreen display(GetParam(), {.width = 101, .height = 37});
    display.backgroundColor("#c86432");
    for (const double radius : {1, 7, 256}) {
        display.camera.effects.blur = radius;
        EXPECT_THAT(display.next().pixels, testing::Each(IsNear("#c86432"))) << radius;
    }
}

TEST_P(WithEffects, OnlyWhatIsBrightBlooms) {
    Offscreen display(GetParam(), {.width = 300, .height = 100});
    display.spawn(10, 10, Color(255, 0, 0), 40, 45);
    display.spawn(10, 10, Color(0, 140, 0), 250, 45);
    display.camera.effects.bloom = 1;
    const Picture picture = display.next();
    EXPECT_GT(picture.at(54, 50).r, 20);
    EXPECT_GT(picture.at(54, 50).r, picture.at(70, 50).r);
    EXPECT_EQ(picture.at(264, 50), Color());
    EXPECT_EQ(picture.at(255, 50), Color(0, 140, 0));
}

TEST_P(WithEffects, GradingFollowsItsFactors) {
    Offscreen display(GetParam());
    display.backgroundColor({200, 100, 50});
    const auto graded = [&](const Effects& effects) {
        display.effects = effects;
        return display.next().at(50, 50);
    };
    EXPECT_THAT(graded({.brightness = 0.5}), IsNear(Color(100, 50, 25)));
    EXPECT_THAT(graded({.contrast = 2}), IsNear(Color(255, 72, 0)));
    EXPECT_THAT(graded({.saturation = 0}), IsNear(Color(118, 118, 118)));
    EXPECT_THAT(graded({.tint = Color(255, 0, 128)}), IsNear(Color(200, 0, 25)));
    EXPECT_THAT(graded({.hue = 360}), IsNear(Color(200, 100, 50)));
    const Color turned = graded({.hue = 120}); // orange becomes green
    EXPECT_GT(turned.g, std::max(turned.r, turned.b) + 30);
}

TEST_P(WithEffects, VignetteDarkensTheCornersAndCrtRoundsThem) {
    Offscreen display(GetParam());
    display.backgroundColor("white");
    display.camera.effects.vignette = 0.5;
    Picture picture = display.next();
    EXPECT_EQ(picture.at(50, 50), Color("white"));
    EXPECT_NEAR(picture.at(0, 0).r, 128, 3);

    display.camera.effects = {.crt = 1};
    picture = display.next();
    EXPECT_EQ(picture.at(0, 0), Color());
    EXPECT_GT(std::abs(picture.at(50, 49).r - picture.at(50, 50).r) +
                  std::abs(picture.at(50, 50).r - picture.at(50, 51).r),
              60);
}

TEST_P(WithEffects, PixelatedBlocksSlideWithTheCamera) {
    Offscreen display(GetParam());
    display.spawn(60, 60, "white", 20, 20, Type::Circle);
    display.camera.effects.pixelate = 5;
    const Picture before = display.next();
    for (int y = 0; y < 100; ++y)
        for (int x = 0; x < 100; ++x) ASSERT_EQ(before.at(x, y), before.at(x / 5 * 5, y / 5 * 5));

    display.camera.x = 3;
    display.next();
    const Picture after = display.next();
    for (int x = 0; x < 90; ++x) EXPECT_THAT(after.at(x, 27), IsNear(before.at(x + 3, 27))) << x;
}

TEST_P(WithEffects, AWaveSwaysALineAndARippleBendsOnlyItsRing) {
    Offscreen display(GetParam());
    display.spawn(2, 100, "white", 49, 0);
    const Picture plain = display.next();
    display.camera.effects.wave = 6;
    EXPECT_EQ(inked(display.next()), (PixelRect{43, 0, 14, 100}));

    display.camera.effects = {.ripple = 5, .rippleCenter = {20, 50}, .rippleRadius = 26, .rippleWidth = 16};
    const Picture rippled = display.next();
    EXPECT_NE(rippled.at(49, 50), plain.at(49, 50));
    EXPECT_THAT(rippled.at(49, 5), IsNear("white"));
}

TEST_P(WithEffects, ALayersEffectsLeaveTheOthersAlone) {
    Offscreen display(GetParam());
    display.spawn(10, 10, "blue", 80, 0).layer = 2;
    display.spawn(10, 10, "red", 0, 0);
    display.spawn(30, 30, "lime", 30, 30).layer = 1;
    display.spawn(30, 30, "lime", 40, 40).layer = 1;
    display.layerEffects(1).alpha = 0.5;
    for (int frame = 0; frame < 2; ++frame) { // the first finds that the scene is out of order
        const Picture picture = display.next();
        EXPECT_EQ(countOf(picture, "red") + countOf(picture, "blue"), 200);
        EXPECT_THAT(picture.at(35, 35), IsNear(Color(0, 128, 0)));
        EXPECT_THAT(picture.at(50, 50), IsNear(Color(0, 128, 0))); // as one picture, so the overlap is no stronger
    }
    display.layerEffects(1) = {.vignette = 1};
    EXPECT_EQ(countOf(display.next(), "red"), 100);
}

TEST_P(WithEffects, AMaskShowsALayerOnlyWhereItIs) {
    Offscreen display(GetParam());
    display.backgroundColor("blue");
    display.spawn(100, 100, "red");
    Component window(20, 10, "white", 30, 40);
    display.layerEffects(0).mask = window;
    EXPECT_EQ(inked(display.next(), "blue"), (PixelRect{30, 40, 20, 10}));
    display.layerEffects(0).maskInverted = true;
    EXPECT_EQ(inked(display.next(), "red"), (PixelRect{30, 40, 20, 10}));
    window.destroy();
    EXPECT_EQ(countOf(display.next(), "red"), 10000);

    Component iris(40, 40, "white", 30, 30, Type::Circle);
    display.camera.effects.mask = iris;
    EXPECT_NEAR(area(display.next()), 400 * std::numbers::pi, 4);
}

TEST_P(WithEffects, AFadedOrMaskedDisplayKeepsNothingOfTheLastFrame) {
    Offscreen display(GetParam());
    display.backgroundColor("white");
    display.effects.alpha = 0.25;
    for (int frame = 0; frame < 3; ++frame) EXPECT_THAT(display.next().at(50, 50), IsNear(Color(64, 64, 64)));

    Component iris(10, 10, "white");
    display.effects = {.mask = iris};
    for (iris.x = 0; iris.x < 60; iris.x += 20) EXPECT_EQ(countOf(display.next(), "white"), 100);
}

TEST_P(WithEffects, ACamerasEffectsStayInItsViewport) {
    Offscreen display(GetParam());
    display.backgroundColor("red");
    Camera& inset = display.addCamera(Rect{60, 10, 30, 20});
    inset.effects = {.blur = 9, .saturation = 0};
    const Picture picture = display.next();
    EXPECT_EQ(inked(picture, "red"), (PixelRect{60, 10, 30, 20}));
    EXPECT_THAT(picture.at(60, 10), IsNear(Color(54, 54, 54)));
}

TEST_P(WithEffects, AnyValueIsSafe) {
    const Reports reports;
    Offscreen display(GetParam(), {.width = 33, .height = 17});
    display.spawn(10, 10, "white", 5, 5);
    const Picture plain = display.next();
    Random random(1);
    constexpr std::array values{notANumber, infinity, -infinity, 1e300, -1.0, 0.0, 1e-300, 0.5, 3.0};
    for (int round = 0; round < 60; ++round) {
        Effects& e = round % 2 == 0 ? display.camera.effects : display.layerEffects(0);
        for (double* field : {&e.wave, &e.waveLength, &e.waveSpeed, &e.ripple, &e.rippleCenter.x, &e.rippleRadius,
                              &e.rippleWidth, &e.pixelate, &e.blur, &e.bloom, &e.bloomThreshold, &e.bloomRadius,
                              &e.brightness, &e.contrast, &e.saturation, &e.hue, &e.vignette, &e.crt, &e.alpha})
            *field = values[static_cast<std::size_t>(random.next() * values.size())];
        for (const Color pixel : display.next().pixels) ASSERT_EQ(pixel.a, 255) << round;
    }
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("limit of 256 pixels")));
    display.camera.effects = display.layerEffects(0) = {};
    EXPECT_TRUE(display.next().pixels == plain.pixels);
}

TEST(EffectLimits, TooManyLayersWithEffectsAreReportedAndStillDrawn) {
    const Reports reports;
    Offscreen display(Renderer::Cpu, {.width = 300, .height = 1});
    for (std::int16_t layer = 0; layer < 300; ++layer) {
        display.spawn(1, 1, "white", layer, 0).layer = layer;
        display.layerEffects(layer).tint = "red";
    }
    const Picture picture = display.next();
    EXPECT_EQ(countOf(picture, "red"), 256);
    EXPECT_EQ(countOf(picture, "white"), 44);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("at most 256")));
}

} // namespace
} // namespace limner
