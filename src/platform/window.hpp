#pragma once

#include "bitmap.hpp"

#include <limner/input_event.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace limner {

struct WindowOptions {
    std::string title;
    int width = 1;
    int height = 1;
    bool resizable = true;
    bool fullScreen = false;
    bool gl = false;
    bool offscreen = false; ///< Needs no screen, and never appears on one.
    bool vsync = true;
};

/// A window with either an OpenGL context or plain pixels. It stays hidden until show().
class Window {
public:
    /// Memory to draw the next frame in.
    struct Pixels {
        Pixel* first = nullptr;
        std::ptrdiff_t stride = 0;
        int width = 0;
        int height = 0;
        bool blueFirst = false;
    };

    /// Throws an Error that gives the cause.
    explicit Window(const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    void show();
    /// Whether anyone could see a frame.
    bool visible() const;
    /// In the screen's own pixels, which on a dense screen are more than the desktop's units.
    PixelRect bounds() const;
    /// Hertz. Not in a browser, which sets the pace itself.
    int refreshRate() const;
    /// Whether it is on a phone or a tablet, whose pixels are too fine to count and whose screen too small to waste.
    bool isHandheld() const;
    void setTitle(const std::string& title);
    /// Its alpha is straight, unlike other bitmaps'.
    void setIcon(const Bitmap& icon);
    void setVsync(bool on);
    void setSize(int width, int height);
    void setFullScreen(bool on);
    bool isFullScreen() const;

    /// Without GL. Throws an Error if there are none to be had.
    Pixels pixels();
    /// Shows what was drawn. With GL and vsync, it waits for the screen.
    void present();

    /// With GL: finds a function of the context.
    static void* glFunction(const char* name);
    /// Makes the context current. If the driver has lost it, makes a new and empty one, and returns false.
    bool activateGl();

private:
    friend class Events;
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// The keyboard, mouse, touch screen and gamepads, and requests to quit.
class Events {
public:
    /// Without a window, there are only requests to quit: SIGINT and SIGTERM.
    explicit Events(Window* window);
    Events(const Events&) = delete;
    Events& operator=(const Events&) = delete;
    ~Events();

    /// Passes on what has happened since the last call, with places in the window's pixels. False once asked to quit.
    bool poll(const std::function<void(InputEvent)>& receive);

    /// `strength` is from 0 to 1.
    void rumble(int pad, double strength, double ms);
    /// Puts text on the clipboard.
    void copy(const std::string& text);
    /// Says where in the window a field is being typed in, if one is. It is then sent what the player pastes, and what
    /// an input method composes. With `keysAreButtons`, an input method may not take keys while there is none.
    void setTextInput(const std::optional<PixelRect>& field, bool keysAreButtons);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace limner
