// A window is a canvas of js/host/screen.ts.
#include "window.hpp"

#include "web/host.hpp"

namespace limner {
namespace host {

LIMNER_IMPORT(openCanvas) int openCanvas(bool gl);
LIMNER_IMPORT(showCanvas) void showCanvas();
/// The most that it may take of the page, in CSS pixels.
LIMNER_IMPORT(limitCanvas) void limitCanvas(int width, int height);
LIMNER_IMPORT(canvasWidth) int canvasWidth();
LIMNER_IMPORT(canvasHeight) int canvasHeight();
LIMNER_IMPORT(presentPixels) void presentPixels(const Pixel* pixels, int width, int height);
LIMNER_IMPORT(isContextLost) bool isContextLost();
/// True once for each time that the context has come back, empty.
LIMNER_IMPORT(takeRestoredContext) bool takeRestoredContext();
LIMNER_IMPORT(isHandheld) bool isHandheld();
LIMNER_IMPORT(setTitle) void setTitle(const char* text, std::size_t size);
LIMNER_IMPORT(setIcon) void setIcon(const Pixel* pixels, int width, int height);
LIMNER_IMPORT(setFullScreen) void setFullScreen(bool on);
LIMNER_IMPORT(isFullScreen) bool isFullScreen();

} // namespace host

struct Window::Impl {
    WindowOptions options;
    Bitmap frame; // without GL
};

Window::Window(const WindowOptions& options) : impl_(new Impl{options, {}}) {
    host::takeReplyOrThrow(host::openCanvas(options.gl));
    setSize(options.width, options.height);
}

Window::~Window() = default;

void Window::show() {
    host::showCanvas();
    setTitle(impl_->options.title);
    if (impl_->options.fullScreen) setFullScreen(true);
}

bool Window::visible() const {
    return !host::isContextLost();
}

PixelRect Window::bounds() const {
    if (impl_->options.offscreen) return {0, 0, impl_->options.width, impl_->options.height};
    return {0, 0, host::canvasWidth(), host::canvasHeight()};
}

bool Window::isHandheld() const {
    return host::isHandheld();
}

void Window::setTitle(const std::string& title) {
    host::setTitle(title.data(), title.size());
}

void Window::setIcon(const Bitmap& icon) {
    host::setIcon(icon.pixels.data(), icon.width, icon.height);
}

/// A browser always waits for the screen.
void Window::setVsync(bool /*on*/) {}

void Window::setSize(int width, int height) {
    impl_->options.width = width;
    impl_->options.height = height;
    if (!impl_->options.resizable) host::limitCanvas(width, height);
}

void Window::setFullScreen(bool on) {
    host::setFullScreen(on);
}

bool Window::isFullScreen() const {
    return host::isFullScreen();
}

Window::Pixels Window::pixels() {
    Bitmap& frame = impl_->frame;
    if (const PixelRect size = bounds(); size != frame.bounds()) frame = Bitmap(size.width, size.height);
    return {frame.pixels.data(), frame.width, frame.width, frame.height};
}

void Window::present() {
    const Bitmap& frame = impl_->frame;
    if (!impl_->options.gl) host::presentPixels(frame.pixels.data(), frame.width, frame.height);
}

bool Window::activateGl() {
    return !host::takeRestoredContext();
}

} // namespace limner
