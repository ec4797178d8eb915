#include "files.hpp"
#include "gl/gl_renderer.hpp"
#include "painter.hpp"
#include "support/pictures.hpp"
#include "window.hpp"

#include "cpu/cpu_renderer.hpp"

#include <SDL.h>
#include <hwy/targets.h>

namespace limner {
namespace {

/// Draws some of everything, all over the canvas and across its edges.
void drawEverything(World& world, std::uint64_t seed) {
    static const Image sheet =
        imageOf(40, 30, [](int x, int y) { return Color(x * 6, y * 8, x * y % 256, 255 - x * 3); });
    Random random(seed);
    Canvas& canvas = world.canvas;
    for (int i = 0; i < 120; ++i) {
        canvas.save();
        canvas.translate(random.range(-10, world.width() + 10), random.range(-10, world.height() + 10));
        if (random.chance(0.5)) canvas.rotate(random.range(0, 7));
        if (random.chance(0.5)) canvas.scale(random.range(-2, 2), random.range(0.2, 2));
        if (random.chance(0.2)) canvas.blend = Blend::Add;
        if (random.chance(0.3)) canvas.alpha = random.next();
        const Color color = Color::hsl(random.range(0, 360), 0.8, 0.6, random.range(0.5, 1.5));
        const double size = random.range(1, 40);
        switch (i % 10) {
        case 0: canvas.fillRect(0, 0, size, 20, color); break;
        case 1: canvas.fillCircle(0, 0, size / 2, color); break;
        case 2: canvas.strokeCircle(0, 0, size, color, 3); break;
        case 3: canvas.line(0, 0, size, 30, color, size / 10); break;
        case 4: canvas.fillPolygon({{0, 0}, {size, 5}, {9, 9}, {3, size}}, color); break;
        case 5: canvas.drawText("Agé 😀", 0, 0, color, {.font = {size, "Arial"}, .background = "#0004"}); break;
        case 6: canvas.drawImage(sheet, 0, 0, color); break;
        case 7: canvas.drawImagePart(sheet, {5, 5, 9, 13}, {0, 0, size, 25}); break;
        case 8: canvas.strokeRect(0, 0, size, size, color, 2); break;
        default: canvas.drawImage(sheet, 0, 0);
        }
        canvas.restore();
    }
}

std::vector<Picture> picturesOf(Renderer renderer, bool pixelArt) {
    Offscreen display(renderer, {.width = 331, .height = 203, .pixelArt = pixelArt});
    display.rgradient("teal", "navy");
    std::vector<Picture> pictures;
    pictures.reserve(12);
    for (int seed = 0; seed < 12; ++seed) pictures.push_back(display.next([&] { drawEverything(display, seed); }));
    EXPECT_EQ(display.renderer(), renderer);
    return pictures;
}

TEST(Renderers, DrawTheSamePictures) {
    for (const bool pixelArt : {false, true}) {
        const std::vector<Picture> cpu = picturesOf(Renderer::Cpu, pixelArt);
        const std::vector<Picture> gl = picturesOf(Renderer::Gl, pixelArt);
        for (std::size_t i = 0; i < cpu.size(); ++i) {
            ASSERT_EQ(cpu[i].pixels.size(), gl[i].pixels.size());
            int apart = 0;
            int worst = 0;
            for (std::size_t p = 0; p < cpu[i].pixels.size(); ++p) {
                const int gap = distance(cpu[i].pixels[p], gl[i].pixels[p]);
                apart += gap > 4 ? 1 : 0;
                worst = std::max(worst, gap);
            }
            // A turned image that is not filtered has pixels whose nearest texel is a toss-up.
            EXPECT_LE(apart, pixelArt ? 30 : 0) << "scene " << i << ", worst " << worst;
        }
    }
}

/// Turns on one of the features that take passes, or false if there are no more.
bool useFeature(World& world, int feature, Component& mask) {
    const std::vector<Effects> all{{.wave = 5},
                                   {.ripple = 8, .rippleCenter = {150, 90}, .rippleRadius = 50},
                                   {.pixelate = 3},
                                   {.pixelate = 9},
                                   {.blur = 1.5},
                                   {.blur = 12},
                                   {.bloom = 1},
                                   {.brightness = 1.2, .contrast = 1.3, .saturation = 0.5, .hue = 70, .tint = "wheat"},
                                   {.vignette = 0.8},
                                   {.crt = 1},
                                   {.mask = mask, .alpha = 0.8},
                                   {.wave = 2, .blur = 1, .bloom = 0.5, .hue = 30, .vignette = 0.5, .crt = 0.5}};
    if (feature >= 2 * std::ssize(all)) return false;
    world.camera.effects = world.layerEffects(0) = {};
    (feature % 2 == 0 ? world.camera.effects : world.layerEffects(0)) = all[feature / 2];
    return true;
}

/// A scene with a second camera, a clip, and each blend mode and style.
struct Composed {
    explicit Composed(World& stage) : world(stage) {
        world.addCamera(Rect{251, 9, 71, 53}).setZoom(0.3);
        mask.angle = 0.3;
        const Image blob = imageOf(24, 24, [](int x, int y) {
            return Color(250, x * 10, y * 10, 255 * 6 - 12 * ((x - 12) * (x - 12) + (y - 12) * (y - 12)));
        });
        for (int i = 0; i < 10; ++i) {
            Component& c = world.spawn(40, 40,
                                       i == 8   ? blob.tiled()
                                       : i == 9 ? blob.nineSlice(8, 8, 8, 8)
                                                : blob,
                                       30 * i, 150);
            c.angle = i % 2 * 0.4;
            c.blend = i < 5 ? static_cast<Blend>(i) : Blend::Normal;
            if (i == 5 || i == 7) c.setTint("#0ff8");
            if (i == 6 || i == 7) c.setOutline("white", 3);
        }
    }

    void draw() {
        world.canvas.clipRect(7, 11, 301, 170);
        drawEverything(world, 3);
    }

    World& world;
    Component mask{200, 120, "white", 60, 40};
};

std::vector<Picture> composedPicturesOf(Renderer renderer, bool losesContext = false) {
    Offscreen display(renderer, {.width = 331, .height = 203});
    display.rgradient("teal", "navy");
    Composed scene(display);
    OffscreenCanvas decals(display, 60, 40);
    decals.fillCircle(30, 20, 18, "gold");
    display.spawn(60, 40, decals.image(), 10, 10);

    std::vector<Picture> pictures;
    for (int feature = 0; useFeature(display, feature, scene.mask); ++feature) {
        if (SDL_Event reset{.type = SDL_RENDER_DEVICE_RESET}; losesContext && feature % 8 == 7) SDL_PushEvent(&reset);
        pictures.push_back(display.next([&] { scene.draw(); }));
    }
    return pictures;
}

TEST(Renderers, AgreeOnEveryEffectEvenThroughALostContext) {
    const std::vector<Picture> cpu = composedPicturesOf(Renderer::Cpu);
    const std::vector<Picture> gl = composedPicturesOf(Renderer::Gl, true);
    for (std::size_t i = 0; i < cpu.size(); ++i) {
        EXPECT_LE(worstDistance(cpu[i], gl[i]), 10) << "feature " << i;
        EXPECT_GT(worstDistance(cpu[i], cpu[(i + 2) % cpu.size()]), 20) << "feature " << i;
    }
}

struct Listed : testing::Test {
    Listed() {
        world.step([&](double) { drawEverything(world, 1); });
        list = &painter.paint(world, {331, 203});
    }

    std::vector<Pixel> onCpu(int threads, bool blueFirst = false) const {
        Bitmap bitmap(list->width, list->height);
        CpuRenderer(threads).render(*list, {bitmap.pixels.data(), bitmap.width, blueFirst});
        return bitmap.pixels;
    }

    World world{{.width = 331, .height = 203}};
    std::unique_ptr<Media> media = openMedia();
    Painter painter{*media};
    const DrawList* list = nullptr;
};

TEST_F(Listed, EveryInstructionSetAndThreadCountGivesTheSamePixels) {
    Composed scene(world);
    useFeature(world, 22, scene.mask); // many effects at once
    world.step([&](double) { scene.draw(); });
    world.layerEffects(0) = {.ripple = 4, .rippleRadius = 90, .mask = scene.mask};
    list = &painter.paint(world, {331, 203});
    const std::vector<Pixel> best = onCpu(1);
    for (const int threads : {2, 7}) EXPECT_TRUE(onCpu(threads) == best) << threads;
    // Each round takes away the best target that is left, down to the one without SIMD.
    for (std::int64_t left = hwy::SupportedTargets() | HWY_EMU128; left >= 1 && (left & HWY_EMU128) != 0;
         left &= left - 1) {
        hwy::SetSupportedTargetsForTest(left);
        hwy::GetChosenTarget().Update(left);
        EXPECT_TRUE(onCpu(2) == best) << hwy::TargetName(left & -left);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_F(Listed, ABlueFirstTargetGetsRedAndBlueSwapped) {
    world.addCamera(); // whose pass reads the frame back
    world.layerEffects(0).alpha = 0.5;
    list = &painter.paint(world, {331, 203});
    std::vector<Pixel> swapped = onCpu(1, true);
    for (Pixel& p : swapped) p = (p & 0xff00ff00) | (p & 0xff) << 16 | (p >> 16 & 0xff);
    EXPECT_TRUE(swapped == onCpu(1));
}

TEST_F(Listed, ALargeFrameIsTheSameWhereverItsRowsStartInMemory) {
    list = &painter.paint(world, {2003, 900, 5});
    Bitmap padded(2005, list->height); // an odd stride lines up some rows for the stores that pass the cache by
    const auto drawnFrom = [&](int left) {
        std::fill(padded.pixels.begin(), padded.pixels.end(), 0);
        CpuRenderer(2).render(*list, {padded.row(0) + left, padded.width});
        std::vector<Pixel> rows;
        for (int y = 0; y < list->height; ++y)
            rows.insert(rows.end(), padded.row(y) + left, padded.row(y) + left + list->width);
        return rows;
    };
    EXPECT_TRUE(drawnFrom(0) == drawnFrom(1));
}

TEST_F(Listed, ShapesSpritesAndTextAreOneDrawCall) {
    const Window window({.title = "", .gl = true, .offscreen = true});
    GlRenderer renderer{GlFunctions(Window::glFunction)};
    renderer.capture(*list);
    EXPECT_GT(list->quads.size(), 500);
    EXPECT_EQ(renderer.drawCalls(), 1);
}

TEST_F(Listed, OpenGlEsDrawsWhatDesktopOpenGlDoes) {
    const Window window({.title = "", .gl = true, .offscreen = true});
    const Bitmap desktop = GlRenderer(GlFunctions(Window::glFunction)).capture(*list);

    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GLContext context = SDL_GL_CreateContext(SDL_GL_GetCurrentWindow());
    ASSERT_NE(context, nullptr) << SDL_GetError();
    const GlFunctions es(Window::glFunction);
    EXPECT_THAT(reinterpret_cast<const char*>(es.GetString(GL_VERSION)), HasSubstr("OpenGL ES"));
    EXPECT_TRUE(GlRenderer(es).capture(*list).pixels == desktop.pixels);
    SDL_GL_DeleteContext(context);
}

TEST(Renderers, GlRecoversFromALostContext) {
    Offscreen display(Renderer::Gl);
    Component sprite(20, 20, plainImage(8, 8, "orange"));
    Tctxt label("text", {.color = "white", .y = 70});
    display.add(sprite);
    display.add(label);
    const Picture before = display.next();

    // As after a reset of the GPU: what the context held is gone, and SDL says so.
    const GlFunctions gl(Window::glFunction);
    for (GLuint texture = 1; texture < 100; ++texture) gl.DeleteTextures(1, &texture);
    EXPECT_FALSE(display.next().pixels == before.pixels);
    SDL_Event reset{.type = SDL_RENDER_DEVICE_RESET};
    SDL_PushEvent(&reset);

    Component late(10, 10, plainImage(10, 10, "blue"), 50, 0);
    display.add(late);
    EXPECT_EQ(countOf(display.next(), "blue"), 100);
    late.destroy();
    EXPECT_TRUE(display.next().pixels == before.pixels);
}

TEST(Renderers, GlDrawsAllOfABatchThatItSplits) {
    Offscreen display(Renderer::Gl);
    const Picture picture = display.next([&] {
        display.canvas.blend = Blend::Add;
        for (int y = 0; y < 100; ++y)
            for (int x = 0; x < 100; ++x) display.canvas.fillRect(x, y, 1, 1, {9, 0, 0});
    });
    EXPECT_EQ(countOf(picture, {9, 0, 0}), 10000);
}

TEST(Renderers, EmulatedGlIsKnownByName) {
    EXPECT_TRUE(isEmulatedGl("llvmpipe (LLVM 15.0.6, 256 bits)"));
    EXPECT_TRUE(isEmulatedGl("ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)))"));
    EXPECT_FALSE(isEmulatedGl("AMD Radeon Graphics (radeonsi, renoir, LLVM 15.0.6)"));
}

} // namespace
} // namespace limner
