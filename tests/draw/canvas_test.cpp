#include "support/pictures.hpp"

namespace limner {
namespace {

struct Drawing : OnEachRenderer {
    Picture draw(const std::function<void()>& calls) { return display.next(calls); }

    Offscreen display{GetParam()};
    Canvas& canvas = display.canvas;
};
INSTANTIATE_TEST_SUITE_P(, Drawing, testing::Values(Renderer::Cpu, Renderer::Gl), OnEachRenderer::name);

TEST_P(Drawing, UprightRectanglesAndLinesAreCrisp) {
    const Picture box = draw([&] { canvas.fillRect(10.3, 20.6, 30, 5, "white"); });
    EXPECT_EQ(inked(box), (PixelRect{10, 21, 30, 5}));
    EXPECT_EQ(countOf(box, "white"), 150);
    EXPECT_EQ(countOf(draw([&] { canvas.strokeRect(10, 10, 40, 20, "white", 2); }), "white"), 42 * 22 - 38 * 18);
    EXPECT_EQ(countOf(draw([&] { canvas.line(10, 10, 10, 60, "white"); }), "white"), 50);
    EXPECT_EQ(countOf(draw([&] { canvas.line(60, 10, 10, 10, "white"); }), "white"), 50);
}

TEST_P(Drawing, SmoothShapesCoverTheirTrueArea) {
    EXPECT_NEAR(area(draw([&] { canvas.fillCircle(50.3, 49.1, 30, "white"); })), trig::pi * 900, 3);
    EXPECT_NEAR(area(draw([&] { canvas.strokeCircle(50, 50, 30, "white", 4); })), trig::pi * 240, 3);
    EXPECT_NEAR(area(draw([&] { canvas.line(10, 10, 70, 90, "white", 3); })), 300, 2);
    EXPECT_NEAR(area(draw([&] { canvas.fillRect(10, 10.4, 80, 0.25, "white"); })), 20, 1);
    EXPECT_NEAR(area(draw([&] { canvas.fillPolygon({{10, 10}, {90, 10}, {50, 30}, {50.5, 90}}, "white"); })), 1995, 2);
    EXPECT_NEAR(area(draw([&] { canvas.strokePolygon({{20, 20}, {80, 20}, {80, 80}, {20, 80}}, "white", 10); })),
                70 * 70 - 50 * 50 - (100 - trig::pi * 25), 4);
    EXPECT_NEAR(area(draw([&] {
                    canvas.translate(50, 50);
                    canvas.rotate(0.4);
                    canvas.scale(2, 1);
                    canvas.fillCircle(0, 0, 20, "white");
                })),
                trig::pi * 800, 3);
}

TEST_P(Drawing, ACircleHasASmoothEdge) {
    Component ball(60, 60, "white", 20, 20, Type::Circle);
    display.add(ball);
    const Picture picture = display.next();
    EXPECT_EQ(inked(picture), (PixelRect{20, 20, 60, 60}));
    EXPECT_GT(10000 - countOf(picture, "white") - countOf(picture, "black"), 150);
}

TEST_P(Drawing, ATranslucentOutlineNeverOverlapsItself) {
    const auto brightest = [](const Picture& picture) {
        return std::max_element(picture.pixels.begin(), picture.pixels.end(),
                                [](Color a, Color b) { return a.r < b.r; })
            ->r;
    };
    const std::vector<Point> star{{50, 5}, {78, 90}, {5, 36}, {95, 36}, {22, 90}};
    const Picture filled = draw([&] { canvas.fillPolygon(star, "#ffffff80"); });
    EXPECT_EQ(filled.at(50, 50).r, 128);
    EXPECT_EQ(brightest(filled), 128);
    EXPECT_EQ(brightest(draw([&] { canvas.strokePolygon(star, "#ffffff80", 7); })), 128);
    for (const double angle : {0.0, 0.3}) {
        EXPECT_EQ(brightest(draw([&] {
                      canvas.rotate(angle);
                      canvas.strokeRect(40, 10, 40, 40, "#ffffff80", 9);
                  })),
                  128);
    }
}

TEST_P(Drawing, StateIsSavedRestoredAndFreshInEachTick) {
    const Picture picture = draw([&] {
        canvas.translate(50, 50);
        canvas.save();
        canvas.rotate(trig::pi / 2);
        canvas.alpha = 0.5;
        canvas.fillRect(0, 0, 30, 10, "white");
        canvas.restore();
        canvas.restore();
        canvas.fillRect(0, 0, 30, 10, "white");
    });
    EXPECT_EQ(picture.at(45, 75), Color(128, 128, 128));
    EXPECT_EQ(picture.at(75, 55), Color("white"));
    EXPECT_EQ(inked(draw([&] { canvas.fillRect(0, 0, 5, 5, "white"); })), (PixelRect{0, 0, 5, 5}));
}

TEST_P(Drawing, IsInTheWorldUnlessFixedAndStaysUpUntilTheNextTick) {
    display.camera.x = 100;
    display.camera.setZoom(2);
    display.frame(1.0 / 240, [&](double) {
        canvas.fillRect(110, 10, 5, 5, "red");
        canvas.fixed = true;
        canvas.fillRect(60, 60, 5, 5, "blue");
    });
    display.frame(1.0 / 240);
    EXPECT_EQ(display.frameNo(), 1);
    EXPECT_EQ(inked(display.picture()), (PixelRect{20, 20, 45, 45}));
    EXPECT_EQ(inked(display.next()), PixelRect{});
}

TEST_P(Drawing, HalfAlphaOverAnOpaqueTargetIsStillOpaque) {
    display.backgroundColor("blue");
    EXPECT_THAT(draw([&] { canvas.fillRect(0, 0, 9, 9, "rgba(255,0,0,0.5)"); }).at(4, 4), IsNear(Color(128, 0, 127)));
    for (const Color pixel : draw([&] { canvas.fillCircle(50, 50, 30, "#f008"); }).pixels) ASSERT_EQ(pixel.a, 255);
}

TEST_P(Drawing, AdditiveLightAddsAndSaturates) {
    display.backgroundColor("rgb(200,10,0)");
    const Picture picture = draw([&] {
        canvas.blend = Blend::Add;
        canvas.fillRect(0, 0, 9, 9, "rgb(100,100,100)");
        canvas.drawImage(plainImage(9, 9, "rgba(0,200,0,0.5)"), 20, 0);
        canvas.fillCircle(50, 50, 9, "blue");
    });
    EXPECT_EQ(picture.at(4, 4), Color(255, 110, 100));
    EXPECT_EQ(picture.at(24, 4), Color(200, 110, 0));
    EXPECT_EQ(picture.at(50, 50), Color(200, 10, 255));
}

TEST_P(Drawing, DotMarksAComponentsCorner) {
    Component c(0, 0, "red", 30, 40);
    display.add(c);
    EXPECT_EQ(draw([&] { move::dot(c); }).at(30, 40), Color("red"));
}

TEST_P(Drawing, HugeFiniteShapesAreClipped) {
    EXPECT_EQ(inked(draw([&] { canvas.fillRect(10, 90, 1e10, 1e9, "white"); })), (PixelRect{10, 90, 90, 10}));
    EXPECT_NEAR(area(draw([&] { canvas.line(-1e9, -1e9, 1e9, 1e9, "white", 2); })), 2 * 141.4, 4);
    EXPECT_NEAR(area(draw([&] { canvas.fillPolygon({{0, 0}, {1e9, 1e9}, {-1e9, 1e9}}, "white"); })), 5000, 2);
    EXPECT_NEAR(area(draw([&] { canvas.fillCircle(50, 1e5 + 50, 1e5, "white"); })), 5000, 10);
}

TEST_P(Drawing, InvalidSizesDrawNothing) {
    const Reports reports;
    const Image image = plainImage(4, 4, "white");
    for (const double size : {notANumber, infinity, -infinity, -20.0, 0.0, 1e300}) {
        std::vector<Component> things;
        for (const Type type : {Type::Rect, Type::Circle, Type::Image}) {
            for (const double angle : {0.0, 1.0}) {
                Component& c = things.emplace_back(size, size, "white", 50, 50, type);
                c.image = image;
                c.angle = angle;
                display.add(c);
            }
        }
        const Picture picture = draw([&] {
            canvas.fillRect(50, 50, size, size, "white");
            canvas.fillCircle(50, 50, size, "white");
            canvas.strokeRect(20, 20, 50, 50, "white", size);
            canvas.strokeCircle(50, 50, 20, "white", size);
            canvas.line(0, 0, 90, 70, "white", size);
            canvas.strokePolygon({{0, 0}, {90, 70}, {5, 80}}, "white", size);
            canvas.drawImage(image, {50, 50, size, size});
            canvas.drawText("text", 50, 50, "white", {.font = {size, "Arial"}});
        });
        EXPECT_EQ(inked(picture), PixelRect{}) << size;
    }
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("was not drawn")));
}

} // namespace
} // namespace limner
