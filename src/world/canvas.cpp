#include <limner/canvas.hpp>

#include "aabb.hpp"
#include "component_access.hpp"
#include "pivot.hpp"
#include "recording.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace limner {
namespace {

template <class What>
void record(Canvas& canvas, Color color, What what) {
    Recording& recording = canvas.recording();
    recording.commands.push_back({static_cast<const CanvasState&>(canvas), color, std::move(what)});
    if (recording.onRecord) recording.onRecord();
}

template <class Store, class Items>
Slice keep(Store& store, Items items) {
    const Slice slice{store.size(), items.size()};
    store.insert(store.end(), items.data(), items.data() + items.size());
    return slice;
}

} // namespace

Canvas::Canvas() : recording_(std::make_unique<Recording>()) {}

Canvas::~Canvas() = default;

void Canvas::fillRect(double x, double y, double width, double height, Color color) {
    record(*this, color, command::Box{{x, y, width, height}, {}});
}

void Canvas::fillRoundRect(double x, double y, double width, double height, double radius, Color color) {
    radius = std::min({radius, width / 2, height / 2});
    if (!(radius > 0)) return fillRect(x, y, width, height, color);
    constexpr std::size_t steps = 8; // in each corner
    const Point low{x + radius, y + radius};
    const Point high{x + width - radius, y + height - radius};
    const std::array<Point, 4> centers{{high, {low.x, high.y}, low, {high.x, low.y}}};
    std::array<Point, 4 * (steps + 1)> outline;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const std::size_t corner = i / (steps + 1);
        outline[i] = centers[corner] + trig::direction(static_cast<double>(i - corner) * trig::pi / 2 / steps) * radius;
    }
    fillPolygon(outline, color);
}

void Canvas::strokeRect(double x, double y, double width, double height, Color color, double lineWidth) {
    record(*this, color, command::Box{{x, y, width, height}, lineWidth});
}

void Canvas::fillCircle(double x, double y, double radius, Color color) {
    record(*this, color, command::Circle{{x, y}, radius, {}});
}

void Canvas::strokeCircle(double x, double y, double radius, Color color, double lineWidth) {
    record(*this, color, command::Circle{{x, y}, radius, lineWidth});
}

void Canvas::line(double x1, double y1, double x2, double y2, Color color, double lineWidth) {
    record(*this, color, command::Line{{x1, y1}, {x2, y2}, lineWidth});
}

void Canvas::fillPolygon(std::span<const Point> points, Color color) {
    record(*this, color, command::Polygon{keep(recording_->points, points), {}});
}

void Canvas::strokePolygon(std::span<const Point> points, Color color, double lineWidth) {
    record(*this, color, command::Polygon{keep(recording_->points, points), lineWidth});
}

void Canvas::drawText(std::string_view text, double x, double y, Color color, const TextStyle& style) {
    record(*this, color, command::Text{keep(recording_->chars, text), {x, y}, style});
}

void Canvas::drawImage(const Image& image, double x, double y, Color tint) {
    record(*this, tint, command::Picture{image, {}, {x, y}, {}});
}

void Canvas::drawImage(const Image& image, const Rect& to, Color tint) {
    record(*this, tint, command::Picture{image, {}, {to.x, to.y}, Point{to.width, to.height}});
}

void Canvas::drawImagePart(const Image& image, const PixelRect& from, const Rect& to, Color tint) {
    record(*this, tint, command::Picture{image, from, {to.x, to.y}, Point{to.width, to.height}});
}

void Canvas::draw(const Component& component) {
    command::Appearance look{
        static_cast<const ComponentFields&>(component), ComponentAccess::lastRotation(component), {}, {}};
    if (const Label* label = component.label()) {
        look.chars = keep(recording_->chars, std::string_view(label->text));
        look.style = static_cast<const TextStyle&>(*label);
    }
    if (const Style* style = ComponentAccess::style(component)) {
        look.highlight = style->highlight();
        const Point shift = pivotShift(component);
        look.fields.x += shift.x;
        look.fields.y += shift.y;
    }
    record(*this, component.color, std::move(look));
}

void Canvas::clipRect(double x, double y, double width, double height) {
    const Aabb box = Aabb::of(boxTransform(transform, {x, y, width, height}));
    clip = (clip ? box & Aabb::of(*clip) : box).rect();
}

void Canvas::save() {
    recording_->saved.push_back(static_cast<const CanvasState&>(*this));
}

void Canvas::restore() {
    if (recording_->saved.empty()) return;
    CanvasState::operator=(recording_->saved.back());
    recording_->saved.pop_back();
}

} // namespace limner
