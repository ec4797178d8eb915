#include "presenter.hpp"

#include "image_source.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <utility>

namespace limner {

std::shared_ptr<Rasterizer> Presenter::rasterizer() {
    if (!rasterizer_) rasterizer_ = std::make_shared<Rasterizer>(media_, options_.pixelArt);
    return rasterizer_;
}

void Presenter::unloadImage(std::string_view path) {
    painter_.unloadImage(path);
    if (rasterizer_) rasterizer_->unloadImage(path);
}

void Presenter::open(const World& world) {
    const int scale = std::clamp(options_.windowScale, 1, World::maxSide / std::max(world.width(), world.height()));
    const PixelRect size =
        windowSize_.empty() ? PixelRect{0, 0, world.width() * scale, world.height() * scale} : windowSize_;
    const bool vsync = options_.vsync && !unpaced;
    if (!screen_) {
        screen_ = std::make_unique<Screen>(WindowOptions{.title = options_.title,
                                                         .width = size.width,
                                                         .height = size.height,
                                                         .resizable = options_.resizable,
                                                         .fullScreen = options_.fullScreen && !options_.headless,
                                                         .offscreen = options_.headless,
                                                         .vsync = vsync},
                                           options_.renderer);
        events_ = std::make_unique<Events>(window());
        if (window()) window()->show();
    } else if (size != requestedSize_) {
        screen_->resize(size.width, size.height);
    }
    requestedSize_ = size;
    if (window()) window()->setVsync(vsync);
    if (pendingIcon_) showIcon();

    const bool wholeSteps = options_.pixelArt && options_.integerScaling && !(window() && window()->isHandheld());
    if (const PixelRect bounds = screen_->bounds(); !bounds.empty())
        viewport_ = Viewport::fit(world.width(), world.height(), bounds, wholeSteps);
}

void Presenter::setWindowSize(int width, int height) {
    windowSize_ = {0, 0, width, height};
    requestedSize_ = {}; // the player may have resized it since the same size was last asked for
}

void Presenter::showIcon() try {
    const ImageSource& root = pendingIcon_.source()->root();
    Bitmap whole = root.bitmap.pixels.empty() ? media_->loadImage(root.path) : root.bitmap;
    if (whole.pixels.empty()) return; // a browser is still loading it
    if (root.clear) applyColorKey(whole, *root.clear);
    const PixelRect part = pendingIcon_.source()->regionIn(whole.bounds()).texelsInRoot();
    if (part.empty()) throw Error("its region is empty");

    constexpr int longestSide = 256;
    const int divisor = (std::max(part.width, part.height) - 1) / longestSide + 1;
    Bitmap icon = resampled(whole, part, (part.width - 1) / divisor + 1, (part.height - 1) / divisor + 1);
    for (Pixel& pixel : icon.pixels) pixel = bytesOf(unpremultiplied(pixel));
    if (window()) window()->setIcon(icon);
    pendingIcon_ = {};
} catch (const Error& error) {
    const Image failed = std::exchange(pendingIcon_, {});
    report("cannot use the image " + inQuotes(failed.source()->root().path) + " as an icon: " + error.what());
}

bool Presenter::poll(World& world, Loop& loop) {
    const auto take = [&](const InputEvent& input) { loop.input(world, viewport_.toCanvas(input)); };
    return events_->poll(std::cref(take)); // a std::function would allocate to hold so many captures
}

void Presenter::paint(const World& world, Loop& loop) {
    open(world);
    const double progress = loop.progress();
    const bool isGl = renderer() == Renderer::Gl;
    if (rasterizer_) rasterizer_->retry();
    lastFrame_ = &painter_.paint(world, {.width = viewport_.pixels.width,
                                         .height = viewport_.pixels.height,
                                         .scale = viewport_.scale,
                                         .progress = progress,
                                         .pixelArt = options_.pixelArt,
                                         .runsShaders = isGl,
                                         .takesInstances = isGl});
    loop.observer = isGl ? &painter_.instances() : nullptr;
    lastFrameTick_ = world.internals().realTicks;
    gameQuads_ = lastFrame_->quads.size();
    for (const InstanceDraw& draw : lastFrame_->instanceDraws) gameQuads_ += draw.range.end - draw.range.first - 1;
    if (loop.cover) painter_.paintOver(*loop.cover);
    const double baseProgress = world.internals().stack.shown(0).clock.progress(progress);
    if (loop.overlay.shown()) painter_.paintOver(loop.drawOverlay(world, viewport_.scale, baseProgress));
}

void Presenter::passOn(DeviceRequests& requests) {
    for (int pad = 0; pad < maxGamepads; ++pad)
        if (const auto rumble = std::exchange(requests.rumbles[pad], {}))
            events_->rumble(pad, rumble->strength, rumble->ms);
    if (const auto text = std::exchange(requests.copied, {})) events_->copy(*text);
    const std::optional<Rect>& field = requests.textField;
    events_->setTextInput(field ? std::optional(viewport_.toWindow(*field)) : std::nullopt, requests.readsPlaces);
}

void Presenter::present(const World& world, Loop& loop) {
    paint(world, loop);
    passOn(world.internals().requests);
    if (!window() || window()->visible()) screen_->show(*lastFrame_, viewport_.pixels.x, viewport_.pixels.y);
    loop.endFrame(gameQuads_, screen_->drawCalls(), renderer() == Renderer::Gl ? "gl" : "cpu");
}

Bitmap Presenter::capture(const World& world, Loop& loop) {
    if (!lastFrame_ || lastFrameTick_ != world.internals().realTicks) {
        world.internals().noteWrites();
        paint(world, loop);
    }
    return screen_->capture(*lastFrame_);
}

} // namespace limner
