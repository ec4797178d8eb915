#include "support/pictures.hpp"

namespace limner {
namespace {

ON_EACH_RENDERER(Changing);

TEST_P(Changing, AnImageShowsItsNewPixelsAtEverySize) {
    Offscreen display(GetParam());
    Image image = plainImage(16, 16, "red");
    display.spawn(16, 16, image);
    display.spawn(2, 2, image, 20, 0); // from a shrunken copy
    display.spawn(4, 4, image.region(12, 12, 4, 4), 30, 0);
    EXPECT_EQ(countOf(display.next(), "red"), 256 + 4 + 16);

    image.setPixels({8, 8, 8, 8}, std::vector<Color>(64, "lime"));
    EXPECT_EQ(countOf(display.next(), "lime"), 64 + 1 + 16);
    for (int i = 0; i < 1000; ++i) image.setPixels({i % 16, i / 16 % 16, 1, 1}, std::vector<Color>{"blue"});
    EXPECT_EQ(countOf(display.next(), "blue"), 256 + 4 + 16);
}

TEST(SetPixels, RefusesWhatDoesNotFit) {
    const Reports reports;
    Image image = plainImage(4, 4, "red");
    image.setPixels(std::vector<Color>(15));
    image.setPixels({3, 3, 2, 2}, std::vector<Color>(4));
    Image("hero.png").setPixels({});
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("15 pixels; expected 16"), HasSubstr("within the image's 4x4"),
                                         HasSubstr("not made from pixels")));
}

TEST_P(Changing, AnOffscreenCanvasKeepsWhatUnseenTicksDrew) {
    Offscreen display(GetParam());
    OffscreenCanvas decals(display, 50, 50);
    display.spawn(50, 50, decals.image(), 10, 10);
    EXPECT_EQ(inked(display.next()), PixelRect());
    steps(display, 5, [&](double) {
        decals.fillRect(0, 0, 4, 4, "red");
        decals.translate(8, 0);
    });
    EXPECT_EQ(countOf(display.next(), "red"), 80);

    decals.transform = {};
    decals.blend = Blend::Erase;
    decals.fillRect(0, 0, 50, 1, "white");
    EXPECT_EQ(countOf(display.next(), "red"), 60);
    decals.clear("lime");
    EXPECT_EQ(countOf(display.next(), "lime"), 2500);
}

TEST(OffscreenCanvases, DrawWhatTheScreenWould) {
    Offscreen display;
    const auto scribble = [](Canvas& canvas) {
        canvas.fillCircle(40, 40, 20.5, "#f808");
        canvas.clipRect(10, 10, 70, 50);
        canvas.rotate(0.2);
        canvas.drawText("Agé", 20, 20, "white", {.font = "30px Arial"});
        canvas.drawImage(plainImage(5, 5, "blue"), {60, 0, 30, 30});
    };
    OffscreenCanvas canvas(display, 100, 100);
    canvas.clear("black");
    scribble(canvas);
    EXPECT_LE(worstDistance(canvas.picture(), display.next([&] { scribble(display.canvas); })), 1);
}

TEST(OffscreenCanvases, ReadAnImageAsItIsAtTheCallEvenTheirOwn) {
    Offscreen display;
    OffscreenCanvas canvas(display, 8, 1);
    OffscreenCanvas copy(display, 8, 1);
    canvas.fillRect(0, 0, 1, 1, "red");
    canvas.drawImage(canvas.image(), 1, 0);
    copy.drawImage(canvas.image(), 0, 0);
    canvas.drawImage(canvas.image(), 2, 0);
    EXPECT_EQ(countOf(copy.picture(), "red"), 2);
    EXPECT_EQ(countOf(canvas.picture(), "red"), 4);
    EXPECT_EQ(countOf(canvas.picture(), Color::transparent()), 4);
}

TEST(OffscreenCanvases, OutliveTheirDisplayAndRefuseABadSize) {
    const Reports reports;
    auto display = std::make_unique<Offscreen>();
    OffscreenCanvas canvas(*display, 40, 40);
    OffscreenCanvas huge(*display, 16384, 16384);
    display.reset();
    canvas.drawText("A", 0, 0, "white");
    EXPECT_FALSE(inked(canvas.picture(), Color::transparent()).empty());
    EXPECT_EQ(huge.picture().width, 1);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("16384x16384")));
}

} // namespace
} // namespace limner
