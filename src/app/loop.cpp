#include "display_impl.hpp"
#include "words.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {

void Display::Impl::open(const World& world) {
    const DisplayOptions& options = settings.display;
    const int scale = std::clamp(options.windowScale, 1, World::maxSide / std::max(world.width(), world.height()));
    const PixelRect size{0, 0, world.width() * scale, world.height() * scale};
    if (!screen) {
        screen = std::make_unique<Screen>(WindowOptions{.title = options.title,
                                                        .width = size.width,
                                                        .height = size.height,
                                                        .resizable = options.resizable,
                                                        .fullScreen = options.fullScreen && !options.headless,
                                                        .offscreen = options.headless,
                                                        .vsync = !settings.frames},
                                          options.renderer);
        events = std::make_unique<Events>(window());
        if (window()) window()->show();
    } else if (size != requestedSize) {
        screen->resize(size.width, size.height);
    }
    requestedSize = size;
    const bool wholeSteps = options.pixelArt && !(window() && window()->isHandheld());
    if (const PixelRect bounds = screen->bounds(); !bounds.empty())
        viewport = Viewport::fit(world.width(), world.height(), bounds, wholeSteps);
}

void Display::Impl::readInput(World& world) {
    const bool open = events->poll([this, &world](InputEvent input) {
        if (auto* mouse = std::get_if<event::MouseMove>(&input)) mouse->at = viewport.toCanvas(mouse->at);
        if (auto* touch = std::get_if<event::TouchChange>(&input)) touch->at = viewport.toCanvas(touch->at);
        world.post(input);
    });
    stopped = stopped || !open;
}

void Display::Impl::paint(const World& world) {
    open(world);
    lastFrame = &painter.paint(world, {viewport.pixels.width, viewport.pixels.height, viewport.scale, clock.progress(),
                                       settings.display.pixelArt});
}

Bitmap Display::Impl::capture(const World& world) {
    if (!lastFrame) paint(world);
    return screen->capture(*lastFrame);
}

bool Display::Impl::turn(Display& display, double seconds, const Update& update) {
    const auto& frames = settings.frames;
    return display.frame(frames ? display.deltaTime() : seconds, update) && (!frames || ++turns < *frames);
}

int Display::Impl::finish(Display& display) const {
    if (failed) return 1;
    return !settings.screenshot || display.screenshot(*settings.screenshot) ? 0 : 1;
}

bool Display::frame(double seconds, const Update& update) {
    Impl& self = *impl_;
    if (internals().ticking > 0) {
        report("run() and frame() do nothing from inside a tick");
        return false;
    }
    if (self.stopped || self.failed) return false;
    try {
        if (!self.screen) self.open(*this);
        self.readInput(*this);
        for (int due = self.clock.advance(seconds, deltaTime()); due > 0 && !self.stopped; --due) step(update);

        self.paint(*this);
        if (!self.window() || self.window()->visible())
            self.screen->show(*self.lastFrame, self.viewport.pixels.x, self.viewport.pixels.y);
        self.pacer.countFrame();
    } catch (const Error& error) {
        report(std::string("cannot show the game: ") + error.what());
        self.failed = true;
    }
    return !self.stopped && !self.failed;
}

int Display::run(const Update& update) {
    Impl& self = *impl_;
    if (const auto status = self.commandLine.verdict()) return *status;
    self.stopped = false;
    self.turns = 0;

    if (!self.turn(*this, deltaTime(), update)) return self.finish(*this);
    self.pacer = {}; // opening the window took no game time
    return self.play(*this, update);
}

void Display::stop() {
    impl_->stopped = true;
}

} // namespace limner
