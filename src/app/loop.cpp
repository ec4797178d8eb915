#include "display_impl.hpp"
#include "live_files.hpp"
#include "report_printer.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <chrono>

namespace limner {

void Display::Impl::open(const World& world) {
    const DisplayOptions& options = settings.display;
    const int scale = std::clamp(options.windowScale, 1, World::maxSide / std::max(world.width(), world.height()));
    const PixelRect size{0, 0, world.width() * scale, world.height() * scale};
    if (!screen) {
        noteStart();
        screen = std::make_unique<Screen>(WindowOptions{.title = options.title,
                                                        .width = size.width,
                                                        .height = size.height,
                                                        .resizable = options.resizable,
                                                        .fullScreen = options.fullScreen && !options.headless,
                                                        .offscreen = options.headless,
                                                        .vsync = !hurries()},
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
        if (!settings.display.overlay || !overlay.consumes(input)) tape.input(world, input);
    });
    stopped = stopped || !open;
    if (!open && settings.display.headless) tape.endEarly(); // a signal must not make a check pass
}

void Display::Impl::tick(World& world, const Update& update) {
    lastFrame = nullptr;
    tape.beforeTick(world);
    ticking = true;
    world.step(update);
    ticking = false;
    tape.afterTick(world, stopped);
}

void Display::Impl::paint(const World& world) {
    open(world);
    const double progress = overlay.paused() || tape.finished() ? 1 : clock.progress();
    lastFrame = &painter.paint(
        world, {viewport.pixels.width, viewport.pixels.height, viewport.scale, progress, settings.display.pixelArt});
    gameQuads = lastFrame->quads.size();
    if (overlay.shown()) painter.paintOver(overlay.draw(world, {viewport.scale, progress}, tape.progress()));
}

Bitmap Display::Impl::capture(const World& world) {
    if (!lastFrame) paint(world);
    return screen->capture(*lastFrame);
}

bool Display::Impl::turn(Display& display, double seconds, const Update& update) {
    const auto& frames = settings.frames;
    return display.frame(hurries() ? display.deltaTime() : seconds, update) && (!frames || ++turns < *frames);
}

int Display::Impl::finish(Display& display) {
    saves.flush();
    tape.flush();
    reportSkipped(true);
    if (restarting) return restartStatus;
    if (failed || !screen) return 1;
    if (tape.finished() && !tape.failed()) printError(tape.progress() + ", each as it was recorded");
    if (settings.screenshot) {
        const std::string refusal = screenshotRefusal(*settings.screenshot); // it may be the recording by now
        if (!refusal.empty()) report(refusal);
        if (!refusal.empty() || !display.screenshot(*settings.screenshot)) return 1;
    }
    return tape.failed() ? 1 : 0;
}

bool Display::frame(double seconds, const Update& update) {
    Impl& self = *impl_;
    if (internals().ticking > 0) {
        report("run() and frame() do nothing from inside a tick");
        return false;
    }
    if (self.ended()) return false;
    try {
        if (!self.screen) self.open(*this);
        self.readInput(*this);
        self.restarting = filesAreLive() && !reloadChangedFiles();

        using Clock = std::chrono::steady_clock;
        using Seconds = std::chrono::duration<double>;
        const Clock::time_point began = Clock::now();
        self.saves.beginFrame();
        int due = self.overlay.paused() ? self.overlay.takeSteps() : self.clock.advance(seconds, deltaTime());
        for (; due > 0 && !self.ended(); --due) self.tick(*this, update);
        self.saves.commit();
        reportSkipped();
        if (!self.window() && self.tape.playing()) return !self.ended(); // nobody sees it, and a picture paints it
        const Clock::time_point ticked = Clock::now();

        self.paint(*this);
        if (!self.window() || self.window()->visible())
            self.screen->show(*self.lastFrame, self.viewport.pixels.x, self.viewport.pixels.y);
        self.pacer.countFrame();
        self.overlay.addFrame({seconds, Seconds(ticked - began).count(), Seconds(Clock::now() - ticked).count(),
                               self.gameQuads, self.screen->drawCalls(), renderer() == Renderer::Gl ? "gl" : "cpu"});
    } catch (const Error& error) {
        report(std::string("cannot show the game: ") + error.what());
        self.failed = true;
    }
    return !self.ended();
}

int Display::run(const Update& update) {
    Impl& self = *impl_;
    Impl::noteStart();
    if (const auto status = self.commandLine.validate()) return *status;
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
