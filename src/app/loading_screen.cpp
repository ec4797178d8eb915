#include "loading_screen.hpp"

#include "display_parts.hpp"
#include "recording.hpp"
#include "saturated.hpp"

#include <algorithm>

namespace limner {
namespace {

/// A line with round ends. Its colour must be opaque, since the parts overlap.
void fillCapsule(Canvas& canvas, Point start, double length, double radius, Color color) {
    canvas.fillCircle(start.x, start.y, radius, color);
    canvas.fillCircle(start.x + length, start.y, radius, color);
    canvas.line(start.x, start.y, start.x + length, start.y, color, 2 * radius);
}

} // namespace

void showLoadingScreen(Display& display, double done) {
    DisplayParts& parts = display.parts();
    if (!parts.loop.cover) parts.loop.cover = std::make_unique<Canvas>();
    Canvas& canvas = *parts.loop.cover;
    canvas.recording().clear();
    canvas.fixed = true;

    const double width = display.width();
    const double height = display.height();
    canvas.fillRect(-1, -1, width + 2, height + 2, {16, 18, 28});

    // Lengths are in hundredths of the shorter side, so that it suits a canvas of any size.
    const double unit = std::min(width, height) / 100;
    const double length = std::min(70 * unit, 0.7 * width);
    const Point start{(width - length) / 2, height / 2 + 4 * unit};
    fillCapsule(canvas, start, length, 1.5 * unit, {40, 45, 66});
    fillCapsule(canvas, start, length * limited(done, 0, 1), unit, {255, 196, 84});

    const std::string& title = parts.settings.display.title;
    TextStyle style{.font = {7 * unit, "sans-serif"},
                    .align = Align::Center,
                    .baseline = Baseline::Bottom,
                    .wrapWidth = 0.9 * width};
    style.font.bold = true;
    canvas.drawText(title == DisplayOptions().title ? "Loading" : title, width / 2, start.y - 6 * unit, {236, 239, 248},
                    style);
    canvas.drawText(std::to_string(static_cast<int>(100 * limited(done, 0, 1))) + "%", width / 2, start.y + 5 * unit,
                    {140, 148, 176},
                    {.font = {4 * unit, "sans-serif"}, .align = Align::Center, .baseline = Baseline::Top});
}

void hideLoadingScreen(Display& display) {
    display.parts().loop.cover.reset();
}

} // namespace limner
