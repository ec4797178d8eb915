#include "gl/gl_renderer.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"

#include <SDL.h>

namespace limner {
namespace {

struct RealWindow : OnEachRenderer {
    static DisplayOptions options(bool pixelArt = false) {
        return {.width = 200, .height = 100, .title = "Window", .pixelArt = pixelArt, .renderer = GetParam()};
    }

    /// Waits until the X server shows the display's frame in that part of the window, with black around it.
    static bool shows(Player& player, Display& display, const PixelRect& part) {
        return player.until([&] {
            const Picture window = player.photograph();
            const Picture frame = display.picture();
            if (inked(window) != part || frame.width != part.width) return false;
            for (int y = 0; y < part.height; ++y)
                for (int x = 0; x < part.width; ++x)
                    if (distance(window.at(part.x + x, part.y + y), frame.at(x, y)) > 2) return false;
            return true;
        });
    }

    Desktop desktop;
};
INSTANTIATE_TEST_SUITE_P(, RealWindow, testing::Values(Renderer::Cpu, Renderer::Gl), OnEachRenderer::name);

TEST_P(RealWindow, ShowsTheCanvasSharpAndInProportionAtAnySize) {
    Display display(options());
    display.lgradient(Side::Bottom, "orange", "teal");
    Component box(10, 10, "blue", 20, 20);
    Tctxt label("Sharp", {.x = 60, .y = 20});
    display.add(box);
    display.add(label);
    Player player(display, "Window");
    EXPECT_TRUE(shows(player, display, {0, 0, 200, 100}));

    player.xdotool({"windowsize", "--sync", "WINDOW", "500", "401"});
    EXPECT_TRUE(shows(player, display, {0, 75, 500, 250}));
    EXPECT_EQ(countOf(display.picture(), "blue"), 25 * 25);

    display.scale(120, 160);
    EXPECT_TRUE(shows(player, display, {0, 0, 120, 160}));
}

TEST_P(RealWindow, FillsTheScreenAndComesBackAndPixelArtScalesByWholeNumbers) {
    Display display(options(true));
    Player player(display, "Window");
    display.fullScreen();
    EXPECT_TRUE(shows(player, display, {40, 100, 1200, 600}));
    EXPECT_TRUE(display.isFullScreen());
    display.exitScreen();
    EXPECT_TRUE(shows(player, display, {0, 0, 200, 100}));
    EXPECT_FALSE(display.isFullScreen());
}

TEST_P(RealWindow, TakesTheSizeThatTheGameSetsAndKeepsItsCanvas) {
    Display display(options());
    display.backgroundColor("orange");
    display.setWindowSize(400, 300);
    Player player(display, "Window");
    EXPECT_TRUE(shows(player, display, {0, 50, 400, 200}));
    player.xdotool({"windowsize", "--sync", "WINDOW", "200", "100"});
    EXPECT_TRUE(shows(player, display, {0, 0, 200, 100}));
    display.setWindowSize(400, 300);
    EXPECT_TRUE(shows(player, display, {0, 50, 400, 200}));
    EXPECT_EQ(display.width(), 200);
}

TEST_P(RealWindow, TakesARegionOfAnImageAsItsIcon) {
    Display display(options());
    const std::array<Color, 3> pixels{"blue", Color(255, 0, 0, 128), "lime"};
    display.setIcon(Image(3, 1, pixels).region(1, 0, 2, 1));
    const Player player(display, "Window");
    Process xprop({"xprop", "-name", "Window", "-notype", "32x", "_NET_WM_ICON"});
    ASSERT_EQ(xprop.wait(), 0);
    EXPECT_THAT(xprop.output(), HasSubstr("0x2, 0x1, 0x80ff0000, 0xff00ff00"));
}

TEST_P(RealWindow, ClosingItEndsTheGame) {
    Display display(options());
    Player player(display, "Window");
    // This sends the close button's request. Alt+F4 would depend on the manager's focus and key grabs.
    EXPECT_TRUE(eventually([&] {
        Process({"wmctrl", "-F", "-c", "Window"}).wait();
        return !display.frame(0.01);
    }));
}

TEST(RealScreen, AutoTakesTheCpuWhereGlIsEmulated) {
    const Desktop desktop;
    bool emulated = false;
    {
        Display display({.renderer = Renderer::Gl});
        ASSERT_TRUE(display.frame(0));
        emulated =
            isEmulatedGl(reinterpret_cast<const char*>(GlFunctions(SDL_GL_GetProcAddress).GetString(GL_RENDERER)));
    }
    Display display;
    ASSERT_TRUE(display.frame(0));
    EXPECT_EQ(display.renderer(), emulated ? Renderer::Cpu : Renderer::Gl);
}

TEST(RealScreen, OneOfSixteenBitsWorks) {
    const Desktop desktop(16);
    Display display({.width = 64, .height = 64, .title = "Shallow", .renderer = Renderer::Cpu});
    display.backgroundColor("red");
    Player player(display, "Shallow");
    EXPECT_TRUE(player.until([&] { return distance(player.photograph().at(30, 30), "red") < 9; }));
}

} // namespace
} // namespace limner
