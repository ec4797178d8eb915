#include "cpu/cpu_renderer.hpp"
#include "files.hpp"
#include "painter.hpp"
#include "support/pictures.hpp"

#include <rapidcheck/gtest.h>

#include <array>
#include <cmath>

namespace limner {
namespace {

/// Mostly numbers near the canvas; often ones at an edge, of any magnitude, or not numbers at all.
double wild(Random& random) {
    constexpr std::array special{0.0,       -0.0,         0.5,    1.0,   -1.0,       64.0,     1e-320,   1048576.0,
                                 2097151.0, 2147483648.0, 3.5e38, 1e308, notANumber, infinity, -infinity};
    if (random.chance(0.65)) return random.range(-40, 140);
    if (random.chance(0.3)) return special.at(random.integer(0, special.size() - 1));
    return (random.chance(0.5) ? 1 : -1) * std::pow(10, random.range(-9, 13));
}

void drawWildly(World& world, Random& random) {
    static const Image image = imageOf(21, 13, [](int x, int y) { return Color(x * 12, y * 19, 99, 255 - x); });
    Canvas& canvas = world.canvas;
    const auto n = [&] { return wild(random); };
    const auto whole = [&] { return random.chance(0.8) ? random.integer(-9, 30) : static_cast<int>(random.bits()); };
    if (random.chance(0.3)) world.camera.setZoom(n());
    if (random.chance(0.1)) world.camera.x = n();
    for (int i = 0; i < 40; ++i) {
        canvas.save();
        if (random.chance(0.5)) canvas.translate(n(), n());
        if (random.chance(0.3)) canvas.scale(n(), n());
        if (random.chance(0.4)) canvas.rotate(n());
        if (random.chance(0.2)) canvas.scale(-1, random.chance(0.5) ? 1 : -1);
        if (random.chance(0.1)) canvas.alpha = n();
        Component c(n(), n(), "#f84c", n(), n(), static_cast<Type>(random.integer(0, 2)));
        c.image = image;
        if (random.chance(0.5)) c.angle = n();
        if (random.chance(0.3)) c.scale = static_cast<float>(std::clamp(n(), -1e38, 1e38));
        switch (random.integer(0, 9)) {
        case 0: canvas.strokeRect(n(), n(), n(), n(), "red", n()); break;
        case 1: canvas.strokeCircle(n(), n(), n(), "red", n()); break;
        case 2: canvas.line(n(), n(), n(), n(), "red", n()); break;
        case 3: canvas.fillPolygon({{n(), n()}, {n(), n()}, {n(), n()}, {n(), n()}}, "red"); break;
        case 4: canvas.strokePolygon({{n(), n()}, {n(), n()}, {n(), n()}}, "red", n()); break;
        case 5: canvas.drawImage(image, n(), n()); break;
        case 6: canvas.drawImagePart(image, {whole(), whole(), whole(), whole()}, {n(), n(), n(), n()}); break;
        case 7:
            canvas.drawText(
                "a\nb", n(), n(), "red",
                {.font = {n(), "Arial"}, .stroke = random.chance(0.3), .background = "blue", .paddingX = n()});
            break;
        default: canvas.draw(c);
        }
        canvas.restore();
    }
}

Media& sharedMedia() {
    static const auto media = openMedia();
    return *media;
}

RC_GTEST_PROP(Clipping, NoNumberMakesTheRasteriserWriteOutsideItsFrame, (std::uint64_t seed)) {
    const Reports reports;
    Random random(seed);
    const int width = random.integer(1, 130);
    const int height = random.integer(1, 130);
    World world({.width = width, .height = height});
    Painter painter(sharedMedia());
    CpuRenderer renderer(2);
    for (int frame = 0; frame < 5; ++frame) {
        world.step([&](double) { drawWildly(world, random); });
        const DrawList& list = painter.paint(world, {width, height, 1, random.next(), random.chance(0.3)});

        constexpr Pixel untouched = 0x12345678;
        Bitmap target(width + 2, height + 2);
        std::fill(target.pixels.begin(), target.pixels.end(), untouched);
        renderer.render(list, {target.row(1) + 1, target.width});
        int wrong = 0;
        for (int y = 0; y < target.height; ++y) {
            for (int x = 0; x < target.width; ++x) {
                const bool inside = x >= 1 && x <= width && y >= 1 && y <= height;
                wrong += (inside ? target.row(y)[x] >> 24 == 255 : target.row(y)[x] == untouched) ? 0 : 1;
            }
        }
        RC_ASSERT(wrong == 0);
    }
}

RC_GTEST_PROP(Clipping, ASmallCanvasShowsItsPartOfALargeOne, (std::uint64_t seed)) {
    static const Image image = imageOf(21, 13, [](int x, int y) { return Color(x * 12, y * 19, 99, 255 - x); });
    Random random(seed);
    const PixelRect part{random.integer(0, 60), random.integer(0, 60), random.integer(1, 60), random.integer(1, 60)};
    const auto pictureOf = [&](const PixelRect& view) {
        Offscreen display(Renderer::Cpu, {.width = view.width, .height = view.height});
        display.camera.x = view.x;
        display.camera.y = view.y;
        return display.next([&] {
            Random shapes(seed);
            Canvas& canvas = display.canvas;
            for (int i = 0; i < 25; ++i) {
                canvas.transform = Transform::translation({shapes.range(0, 120), shapes.range(0, 120)});
                if (shapes.chance(0.5)) canvas.rotate(shapes.range(0, 7));
                if (shapes.chance(0.5)) canvas.scale(-1, 1);
                if (i % 5 == 0) canvas.drawImage(image, 0, 0);
                if (i % 5 == 1) canvas.drawImage(image, {0, 0, 50, 33});
                if (i % 5 == 2) canvas.fillRect(0, 0, 40, 9, "#fa08");
                if (i % 5 == 3) canvas.strokeCircle(0, 0, 20, "cyan", 6);
                if (i % 5 == 4) canvas.fillPolygon({{0, 0}, {70, 9}, {20, 20}, {5, 60}}, "#fff8");
            }
        });
    };
    const Picture whole = pictureOf({0, 0, 120, 120});
    const Picture clipped = pictureOf(part);
    int worst = 0;
    for (int y = 0; y < part.height; ++y)
        for (int x = 0; x < part.width; ++x)
            worst = std::max(worst, distance(clipped.at(x, y), whole.at(part.x + x, part.y + y)));
    RC_ASSERT(worst <= 2);
}

TEST(Clipping, NoNumberBreaksGl) {
    const Reports reports;
    Offscreen display(Renderer::Gl);
    Random random(1);
    for (int frame = 0; frame < 150; ++frame) {
        display.camera.x = 0;
        display.camera.setZoom(1);
        const Picture picture = display.next([&] { drawWildly(display, random); });
        ASSERT_TRUE(std::all_of(picture.pixels.begin(), picture.pixels.end(), [](Color c) { return c.a == 255; }))
            << frame;
    }
    display.camera.x = 0;
    display.camera.setZoom(1);
    EXPECT_EQ(countOf(display.next([&] { display.canvas.fillRect(0, 0, 10, 10, "red"); }), "red"), 100);
}

} // namespace
} // namespace limner
