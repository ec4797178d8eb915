#pragma once

#include "cpu/cpu_renderer.hpp"
#include "draw_list.hpp"
#include "gl/gl_renderer.hpp"
#include "window.hpp"

#include <limner/display.hpp>

#include <memory>

namespace limner {

/// Where frames go: a renderer, and the window or the memory that it draws in. Any call may throw an Error.
class Screen {
public:
    /// `options.offscreen` asks for no window, and `options.gl` is chosen here.
    Screen(const WindowOptions& options, Renderer wanted);

    Renderer renderer() const { return gl_ ? Renderer::Gl : Renderer::Cpu; }
    /// Null if there is none to see. It starts hidden.
    Window* window() const { return offscreen_ ? nullptr : window_.get(); }
    PixelRect bounds() const;
    /// OpenGL's, in the last frame.
    int drawCalls() const { return gl_ ? gl_->drawCalls() : 0; }
    void resize(int width, int height);

    /// Draws a frame with its top-left corner at that pixel, and presents it.
    void show(const DrawList& list, int left, int top);
    Bitmap capture(const DrawList& list);

private:
    bool openGl(WindowOptions options, bool evenIfEmulated);
    GlRenderer& activeGl();

    bool offscreen_;
    std::unique_ptr<Window> window_;
    std::unique_ptr<GlRenderer> gl_;
    std::unique_ptr<CpuRenderer> cpu_;
    Bitmap memory_; // what the cpu renderer draws in without a window
};

} // namespace limner
