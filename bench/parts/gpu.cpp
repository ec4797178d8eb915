#include "gl/gl_renderer.hpp"
#include "limner_screen.hpp"
#include "orbs.hpp"
#include "parts.hpp"
#include "strings.hpp"
#include "window.hpp"

#include <cstdlib>

using namespace limner;

namespace {

std::string glRendererName(bool offscreen) {
    const Window window({.title = "Limner", .gl = true, .offscreen = offscreen});
    return std::string(GlFunctions(Window::glFunction).text(GL_RENDERER));
}

} // namespace

void benchGpu(Part& part) {
    if (!part.begin("1,000,000 moving Components on a GPU")) return;
    Contender flags;
    flags.renderer = "gl";
    flags.headless = !std::getenv("DISPLAY") && !std::getenv("WAYLAND_DISPLAY");
    std::string name;
    try {
        name = glRendererName(flags.headless);
    } catch (const Error& error) {
        return part.skip(std::string("there is no OpenGL: ") + error.what());
    }
    if (isEmulatedGl(name)) return part.skip("there is no GPU, and OpenGL is " + name);

    LimnerScreen display(flags, canvasWidth, canvasHeight);
    display.backgroundColor(orbsBackground);
    const std::vector<Orb> orbs = addOrbs(display, 1'000'000);
    const auto framesInSecond = [&] {
        constexpr int frames = 60;
        return frames * 1e6 / microseconds([&] {
                   for (int frame = 0; frame < frames; ++frame) display.show({});
                   display.picture(); // waits for the frames that the driver has queued, and costs one more
               });
    };
    const std::vector<Row> rows = part.inTurns({{"Limner gl on " + name, framesInSecond}});
    part.finish("frames a second", rows, {Ratio::higher("frames a second against 60", rows[0].median() / 60)});
}
