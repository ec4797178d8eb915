#include "desktop/window_impl.hpp"

#include <array>
#include <string_view>
#include <utility>

namespace limner {
namespace {

std::string_view videoDriver() {
    return SDL_GetCurrentVideoDriver();
}

void startVideo(std::optional<Subsystem>& video, bool offscreen) {
    // A driver that shows nothing is only SDL's last resort, unless SDL_VIDEODRIVER chose it.
    const bool chosenByUser = SDL_getenv("SDL_VIDEODRIVER") != nullptr;
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, offscreen ? "offscreen" : SDL_getenv("SDL_VIDEODRIVER"),
                            SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // Events has its own
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0"); // the world does that, the same on every platform
    video.emplace(SDL_INIT_VIDEO);
    if (!offscreen && !chosenByUser && (videoDriver() == "offscreen" || videoDriver() == "dummy"))
        throw Error("there is no screen. Run with --headless, and --frames N --screenshot FILE for a picture");
    // By default SDL presents a surface through OpenGL, which is slow on the machines that use the CPU renderer.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, videoDriver() == "x11" ? "0" : nullptr);
}

SDL_Window* createWindow(const WindowOptions& options, Uint32 flags) {
    return SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options.width,
                            options.height, flags);
}

} // namespace

Window::Window(const WindowOptions& options) : impl_(std::make_unique<Impl>()) {
    startVideo(impl_->video, options.offscreen);
    impl_->vsync = options.vsync;
    const Uint32 flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_ALLOW_HIGHDPI | (options.resizable ? SDL_WINDOW_RESIZABLE : 0) |
                         (options.fullScreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (options.gl)
        impl_->openWithGl(options, flags | SDL_WINDOW_OPENGL);
    else
        impl_->window.reset(checked(createWindow(options, flags)));
    SDL_AddEventWatch(Impl::watchForReset, impl_.get());
}

Window::~Window() {
    SDL_DelEventWatch(Impl::watchForReset, impl_.get());
}

int Window::Impl::watchForReset(void* self, SDL_Event* event) {
    if (event->type == SDL_RENDER_DEVICE_RESET) static_cast<Impl*>(self)->contextLost = true;
    return 0;
}

void Window::Impl::openWithGl(const WindowOptions& options, Uint32 flags) {
    struct Kind {
        int profile, minor;
        bool tellsOfResets;
    };
    constexpr std::array<Kind, 3> kinds{{{SDL_GL_CONTEXT_PROFILE_CORE, 3, true},
                                         {SDL_GL_CONTEXT_PROFILE_CORE, 3, false},
                                         {SDL_GL_CONTEXT_PROFILE_ES, 0, false}}};
    for (const Kind& kind : kinds) {
        SDL_GL_ResetAttributes();
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, kind.profile);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, kind.minor);
        if (kind.tellsOfResets)
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
        for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
            SDL_GL_SetAttribute(channel, 8);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        try {
            window.reset(checked(createWindow(options, flags)));
            return makeContext();
        } catch (const Error&) {
            if (&kind == &kinds.back()) throw;
        }
    }
}

void Window::Impl::makeContext() {
    context.reset();
    context.reset(checked(SDL_GL_CreateContext(window.get())));
    contextLost = false;
    SDL_GL_SetSwapInterval(vsync ? 1 : 0);
    const bool robust = SDL_GL_ExtensionSupported("GL_ARB_robustness");
    resetStatus = robust ? reinterpret_cast<unsigned (*)()>(glFunction("glGetGraphicsResetStatusARB")) : nullptr;
}

void* Window::glFunction(const char* name) {
    return SDL_GL_GetProcAddress(name);
}

bool Window::activateGl() {
    const bool alive = !impl_->contextLost && SDL_GL_MakeCurrent(impl_->window.get(), impl_->context.get()) == 0 &&
                       !(impl_->resetStatus && impl_->resetStatus() != 0);
    if (!alive) impl_->makeContext();
    return alive;
}

void Window::show() {
    SDL_ShowWindow(impl_->window.get());
}

bool Window::visible() const {
    return (SDL_GetWindowFlags(impl_->window.get()) & SDL_WINDOW_MINIMIZED) == 0;
}

PixelRect Window::bounds() const {
    PixelRect bounds;
    SDL_Window* window = impl_->window.get();
    if (impl_->context)
        SDL_GL_GetDrawableSize(window, &bounds.width, &bounds.height);
    else if (const SDL_Surface* surface = SDL_GetWindowSurface(window))
        bounds = {0, 0, surface->w, surface->h};
    return bounds;
}

int Window::refreshRate() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(impl_->window.get()), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

bool Window::isHandheld() const {
    return false;
}

void Window::setTitle(const std::string& title) {
    SDL_SetWindowTitle(impl_->window.get(), title.c_str());
}

void Window::setIcon(const Bitmap& icon) {
    const OwnedSurface surface(checked(SDL_CreateRGBSurfaceWithFormatFrom(
        const_cast<Pixel*>(icon.pixels.data()), icon.width, icon.height, 32, icon.width * 4, SDL_PIXELFORMAT_RGBA32)));
    SDL_SetWindowIcon(impl_->window.get(), surface.get());
}

void Window::setVsync(bool on) {
    if (std::exchange(impl_->vsync, on) == on || !impl_->context) return;
    // If the context is lost, its replacement takes up the setting.
    if (SDL_GL_MakeCurrent(impl_->window.get(), impl_->context.get()) == 0) SDL_GL_SetSwapInterval(on ? 1 : 0);
}

void Window::setSize(int width, int height) {
    SDL_SetWindowSize(impl_->window.get(), width, height);
}

void Window::setFullScreen(bool on) {
    SDL_SetWindowFullscreen(impl_->window.get(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool Window::isFullScreen() const {
    return (SDL_GetWindowFlags(impl_->window.get()) & SDL_WINDOW_FULLSCREEN) != 0;
}

Window::Pixels Window::pixels() {
    SDL_Surface* surface = checked(SDL_GetWindowSurface(impl_->window.get()));
    const SDL_PixelFormat& format = *surface->format;
    if (format.BytesPerPixel != 4 || format.Gmask != 0xff00 || (format.Rmask | format.Bmask) != 0xff00ff) {
        OwnedSurface& converted = impl_->converted;
        if (!converted || converted->w != surface->w || converted->h != surface->h)
            converted.reset(
                checked(SDL_CreateRGBSurfaceWithFormat(0, surface->w, surface->h, 32, SDL_PIXELFORMAT_XBGR8888)));
        surface = converted.get();
    }
    return {static_cast<Pixel*>(surface->pixels), surface->pitch / 4, surface->w, surface->h,
            surface->format->Bmask == 0xff};
}

void Window::present() {
    SDL_Window* window = impl_->window.get();
    if (impl_->context) return SDL_GL_SwapWindow(window);
    if (impl_->converted) SDL_BlitSurface(impl_->converted.get(), nullptr, SDL_GetWindowSurface(window), nullptr);
    SDL_UpdateWindowSurface(window);
}

} // namespace limner
