#include "screen.hpp"

#include "strings.hpp"

#include <algorithm>

namespace limner {
namespace {

void blackenAround(const Window::Pixels& window, const PixelRect& frame) {
    constexpr Pixel black = 0xff000000;
    for (int y = 0; y < window.height; ++y) {
        Pixel* row = window.first + y * window.stride;
        const bool beside = y >= frame.y && y < frame.y + frame.height;
        std::fill(row, row + (beside ? frame.x : window.width), black);
        if (beside) std::fill(row + frame.x + frame.width, row + window.width, black);
    }
}

} // namespace

Screen::Screen(const WindowOptions& options, Renderer wanted) : offscreen_(options.offscreen) {
    // Without a window, `auto` draws the same pixels on every machine.
    const bool tryGl = wanted == Renderer::Gl || (wanted == Renderer::Auto && !offscreen_);
    std::string whyNoGl;
    try {
        if (tryGl && !openGl(options, wanted == Renderer::Gl)) window_.reset();
    } catch (const Error& error) {
        window_.reset();
        whyNoGl = error.what();
    }

    if (!gl_) {
        // A failure that is not GL's own, such as a missing screen, is thrown from here.
        if (offscreen_)
            memory_ = Bitmap(options.width, options.height);
        else
            window_ = std::make_unique<Window>(options);
        if (wanted == Renderer::Gl)
            throw Error("the gl renderer needs OpenGL 3.3 or ES 3 (" + whyNoGl + "). Try --renderer cpu");
        cpu_ = std::make_unique<CpuRenderer>();
    }
}

bool Screen::openGl(WindowOptions options, bool evenIfEmulated) {
    options.gl = true;
    window_ = std::make_unique<Window>(options);
    const GlFunctions gl(Window::glFunction);
    if (!evenIfEmulated && isEmulatedGl(gl.text(GL_RENDERER))) return false;
    gl_ = std::make_unique<GlRenderer>(gl);
    return true;
}

GlRenderer& Screen::activeGl() {
    if (!window_->activateGl()) gl_ = std::make_unique<GlRenderer>(GlFunctions(Window::glFunction));
    return *gl_;
}

PixelRect Screen::bounds() const {
    return window_ ? window_->bounds() : memory_.bounds();
}

void Screen::resize(int width, int height) {
    if (window_)
        window_->setSize(width, height);
    else
        memory_ = Bitmap(width, height);
}

void Screen::show(const DrawList& list, int left, int top) {
    if (!window_) return cpu_->render(list, {memory_.row(top) + left, memory_.width});
    if (gl_) {
        const PixelRect size = bounds();
        activeGl().render(list, left, top, size.width, size.height);
    } else {
        const Window::Pixels pixels = window_->pixels();
        const PixelRect frame{left, top, list.width, list.height};
        if (subRect({0, 0, pixels.width, pixels.height}, frame) != frame)
            return; // it shrank since the frame was painted
        blackenAround(pixels, frame);
        cpu_->render(list, {pixels.first + top * pixels.stride + left, pixels.stride, pixels.blueFirst});
    }
    window_->present();
}

Bitmap Screen::capture(const DrawList& list) {
    if (gl_) return activeGl().capture(list);
    Bitmap bitmap(list.width, list.height);
    cpu_->render(list, {bitmap.pixels.data(), bitmap.width});
    return bitmap;
}

} // namespace limner
