#include "cpu/cpu_renderer.hpp"
#include "files.hpp"
#include "painter.hpp"
#include "support/pictures.hpp"

#include <hwy/targets.h>

#include <deque>

namespace limner {
namespace {

/// Sprites with opaque, translucent and clear texels, on cpu, which skips what they hide.
struct OpaqueSprites : testing::Test {
    ~OpaqueSprites() override { hwy::SetSupportedTargetsForTest(0); }

    static Image blob(int width, int height, int seed) {
        return imageOf(width, height, [=](int x, int y) {
            const double out = std::hypot((2.0 * x + 1) / width - 1, (2.0 * y + 1) / height - 1);
            const int alpha = seed % 3 == 0 || out < 0.8 ? 255 : out < 1 ? 120 : 0;
            return Color(seed * 50 % 256, x * 255 / width, y * 255 / height, alpha);
        });
    }

    Component& add(const Image& image, int width, int height) {
        const auto anywhere = [&](int size, int room) { return world.random.integer(-size, room); };
        Component& c =
            all.emplace_back(width, height, image, anywhere(width, view.width), anywhere(height, view.height));
        world.add(c);
        return c;
    }

    /// The reference draws each quad in a pass of its own, where nothing can hide it.
    void expectThePictureOfDrawingEverything() {
        world.step();
        DrawList list = painter.paint(world, view);
        const auto render = [&] {
            Bitmap frame(view.width, view.height);
            CpuRenderer(1).render(list, {frame.pixels.data(), frame.width});
            return frame.pixels;
        };
        const std::vector<Pass> passes = std::exchange(list.passes, {});
        for (Pass pass : passes) {
            const std::size_t end = std::exchange(pass.endQuad, pass.firstQuad);
            for (list.passes.push_back(pass), pass.load = {}; pass.endQuad < end; list.passes.push_back(pass))
                pass.firstQuad = pass.endQuad++;
        }
        const std::vector<Pixel> expected = render();
        list.passes = passes;
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            EXPECT_TRUE(render() == expected) << hwy::TargetName(target);
        }
        hwy::SetSupportedTargetsForTest(0);
    }

    View view{.width = 211, .height = 150};
    World world{{.width = view.width, .height = view.height, .seed = 1}};
    std::deque<Component> all;
    std::unique_ptr<Media> media = openMedia();
    Painter painter{*media};
};

TEST_F(OpaqueSprites, OfAnySizeAmongOtherQuadsHideOnlyWhatTheyCover) {
    world.addCamera(Rect{37, 21, 90, 70}).x = 50;
    for (const int more : {20, 100, 600}) {
        for (int i = 0; i < more; ++i) {
            const int width = world.random.integer(1, 70), height = world.random.integer(1, 70);
            Component& c = add(blob(width, height, i), width, height);
            c.flipX = world.random.chance(0.3);
            c.flipY = world.random.chance(0.1);
            if (world.random.chance(0.1)) c.alpha = 0.5;
            if (world.random.chance(0.1)) c.angle = 1;
            if (world.random.chance(0.1)) c.blend = world.random.chance(0.5) ? Blend::Multiply : Blend::Add;
        }
        expectThePictureOfDrawingEverything();
    }
}

TEST_F(OpaqueSprites, TooManyToListAreStillAllDrawn) {
    view.height = 16;
    const Image speck = imageOf(3, 1, [](int x, int) { return Color(200, 90 * x, 40, x == 0 ? 60 : 20); });
    for (int i = 0; i < 6000; ++i) add(speck, 3, 1);
    add(blob(8, 8, 0), 8, 8).setCenter({50, 8});
    expectThePictureOfDrawingEverything();
}

TEST_F(OpaqueSprites, OneWhosePixelsAreClearedStopsHiding) {
    Image cover = blob(300, 300, 0);
    for (int i = 0; i < 30; ++i) add(blob(20, 20, i), 20, 20);
    add(cover, 300, 300).setCenter({100, 70});
    expectThePictureOfDrawingEverything();
    cover.setPixels({95, 101, 70, 45}, std::vector(70UL * 45, Color::transparent()));
    expectThePictureOfDrawingEverything();
}

} // namespace
} // namespace limner
