#pragma once

#include <limner/color.hpp>
#include <limner/font.hpp>
#include <limner/geometry.hpp>
#include <limner/image.hpp>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace limner {

class Component;
struct Recording;

/// Settings for everything that is drawn next. They are reset in each tick, and for each component's update().
struct CanvasState {
    Transform transform;
    double alpha = 1;
    Blend blend = Blend::Normal;
    /// Draws in screen pixels instead of the world's, whatever the camera does.
    bool fixed = false;
    /// Draws just beneath the components of this layer. A component's own drawing stays in its own place.
    std::int16_t layer = 0;
    /// Nothing is drawn outside this box of the world, or of the screen under `fixed`. The transform does not move it.
    std::optional<Rect> clip;
};

/// Drawing by hand, in world coordinates. What a tick draws stays up until the next tick.
class Canvas : public CanvasState {
public:
    Canvas();
    virtual ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    void fillRect(double x, double y, double width, double height, Color color);
    /// Fills a rectangle whose corners are rounded, by at most half its shorter side.
    void fillRoundRect(double x, double y, double width, double height, double radius, Color color);
    /// Outlines a rectangle. Every outline is centred on its shape's edge.
    void strokeRect(double x, double y, double width, double height, Color color, double lineWidth = 1);
    /// Fills a circle whose centre is (x, y).
    void fillCircle(double x, double y, double radius, Color color);
    void strokeCircle(double x, double y, double radius, Color color, double lineWidth = 1);
    void line(double x1, double y1, double x2, double y2, Color color, double lineWidth = 1);

    /// Fills a polygon, which may be concave or cross itself (by the non-zero rule).
    void fillPolygon(std::span<const Point> points, Color color);
    void fillPolygon(std::initializer_list<Point> points, Color color) {
        fillPolygon(std::span(points.begin(), points.size()), color);
    }
    /// Outlines a polygon, with round corners.
    void strokePolygon(std::span<const Point> points, Color color, double lineWidth = 1);
    void strokePolygon(std::initializer_list<Point> points, Color color, double lineWidth = 1) {
        strokePolygon(std::span(points.begin(), points.size()), color, lineWidth);
    }

    void drawText(std::string_view text, double x, double y, Color color, const TextStyle& style = {});
    /// Draws an image at its own size, or stretched over the box `to`.
    void drawImage(const Image& image, double x, double y, Color tint = Color::white());
    void drawImage(const Image& image, const Rect& to, Color tint = Color::white());
    /// Draws the part `from` of an image over the box `to`.
    void drawImagePart(const Image& image, const PixelRect& from, const Rect& to, Color tint = Color::white());
    /// Draws a component as it looks now, whether or not it is in a scene.
    void draw(const Component& component);

    void translate(double x, double y) { transform = transform * Transform::translation({x, y}); }
    void rotate(double angle) { transform = transform * Transform::rotation(angle); }
    void scale(double x, double y) { transform = transform * Transform::scaling(x, y); }
    /// Narrows `clip` to the upright box round a rectangle, under the transform.
    void clipRect(double x, double y, double width, double height);
    /// Remembers the transform and the other settings, for the matching restore().
    void save();
    void restore();

    /// For the engine's own use.
    Recording& recording() const { return *recording_; }

private:
    std::unique_ptr<Recording> recording_;
};

} // namespace limner
