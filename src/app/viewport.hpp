#pragma once

#include "saturated.hpp"

#include <limner/input_event.hpp>

#include <algorithm>
#include <cmath>

namespace limner {

/// Where a canvas lies in a window: as large as fits, in proportion, and centred between black bars.
struct Viewport {
    PixelRect pixels;
    double scale = 1; ///< The window's pixels to each of the canvas's.

    /// `wholeSteps` keeps every pixel of pixel art the same size.
    static Viewport fit(int canvasWidth, int canvasHeight, const PixelRect& window, bool wholeSteps) {
        double scale = std::min(1.0 * window.width / canvasWidth, 1.0 * window.height / canvasHeight);
        if (wholeSteps && scale > 1) scale = std::floor(scale);
        // Down, or a row that the game cannot cover would show the background.
        const auto scaled = [scale](int size) { return std::max(1, static_cast<int>(size * scale + 1e-6)); };
        const int width = scaled(canvasWidth);
        const int height = scaled(canvasHeight);
        return {{(window.width - width) / 2, (window.height - height) / 2, width, height}, scale};
    }

    Point toCanvas(Point inWindow) const { return {(inWindow.x - pixels.x) / scale, (inWindow.y - pixels.y) / scale}; }

    PixelRect toWindow(const Rect& onCanvas) const {
        const auto whole = [this](double length) { return saturated<int>(length * scale); };
        return {whole(onCanvas.x + pixels.x / scale), whole(onCanvas.y + pixels.y / scale), whole(onCanvas.width),
                whole(onCanvas.height)};
    }

    InputEvent toCanvas(InputEvent inWindow) const {
        if (auto* mouse = std::get_if<event::MouseMove>(&inWindow)) mouse->at = toCanvas(mouse->at);
        if (auto* touch = std::get_if<event::TouchChange>(&inWindow)) touch->at = toCanvas(touch->at);
        return inWindow;
    }
};

} // namespace limner
