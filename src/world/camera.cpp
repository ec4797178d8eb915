// A camera's view, and how it is interpolated between ticks.

#include <limner/camera.hpp>

#include "aabb.hpp"
#include "component_access.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>

namespace limner {

Rect Camera::screen() const {
    const Rect whole{0, 0, canvas_.x, canvas_.y};
    if (!viewport) return whole;
    const Aabb wanted = Aabb::of(*viewport);
    return !wanted.empty() && wanted.touches(Aabb::of(whole)) ? (wanted & Aabb::of(whole)).rect() : Rect{};
}

bool Camera::covers(Point point) const {
    const Rect box = screen();
    return !hidden && box.x <= point.x && point.x < box.right() && box.y <= point.y && point.y < box.bottom();
}

Point Camera::size() const {
    const Rect box = screen();
    return {box.width, box.height};
}

Rect Camera::view() const {
    const auto [width, height] = size();
    return {x, y, width / zoom_, height / zoom_};
}

void Camera::centerOn(Point point) {
    if (!std::isfinite(point.x + point.y)) return;
    x = point.x - view().width / 2;
    y = point.y - view().height / 2;
}

void Camera::clamp() {
    x = std::max(worldX, std::min(x, worldX + worldWidth - view().width));
    y = std::max(worldY, std::min(y, worldY + worldHeight - view().height));
}

void Camera::keepWithin(const Rect& world) {
    worldX = world.x;
    worldY = world.y;
    worldWidth = world.width;
    worldHeight = world.height;
    clamp();
}

void Camera::setZoom(double factor) {
    if (factor >= leastZoom && factor <= mostZoom)
        zoom_ = factor;
    else
        report("camera.setZoom(" + numberText(factor) + ") did nothing; expected a zoom from 0.000001 to 1000000");
}

void Camera::zoomTo(double factor, std::optional<Point> about) {
    if (!(factor >= leastZoom && factor <= mostZoom))
        return report("camera.zoomTo(" + numberText(factor) +
                      ") did nothing; expected a zoom from 0.000001 to 1000000");
    const Point shift = (about.value_or(view().center()) - Point{x, y}) * (1 - zoom_ / factor);
    zoom_ = factor;
    if (!std::isfinite(shift.x + shift.y)) return;
    x += shift.x;
    y += shift.y;
    // A follow() earlier in this tick must not take the shift for a position that the game wrote.
    tracking_.before.corner = tracking_.before.corner + shift;
    tracking_.after.corner = tracking_.after.corner + shift;
}

void Camera::endTick(bool snap) {
    const Point leadStep = advanceLead();
    if (tracking_.followed || !tracking_.framed.empty()) {
        const Pose written = pose();
        track();
        // Keep what the game wrote after follow() or frame().
        if (written.corner.x != tracking_.after.corner.x) x = written.corner.x;
        if (written.corner.y != tracking_.after.corner.y) y = written.corner.y;
        if (written.zoom != tracking_.after.zoom) zoom_ = written.zoom;
    }
    recordStep(snap || age_ == 0, leadStep);
    tracking_.followed = {};
    tracking_.framed.clear();
    ++age_;
    advanceShakesAndFades();
}

void Camera::recordStep(bool snap, Point leadStep) {
    // The step is measured at the view's centre, which does not move when a following camera zooms.
    step_ = view().center() - (last_.corner + size() * (0.5 / last_.zoom));
    Point unexplained = step_;
    const Component* target = tracking_.followed.get();
    if ((target || !tracking_.framed.empty()) && tracking_.options.smooth) {
        unexplained = tracking_.before.corner - last_.corner;
    } else if (target) {
        // Where the two steps differ only by rounding, use the target's, so that it stays on one screen pixel.
        constexpr double rounding = 0.125;
        const Point targetStep = ComponentAccess::lastMove(*target) + leadStep;
        unexplained = step_ - targetStep;
        if (x != last_.corner.x && std::abs(unexplained.x) < rounding) step_.x = targetStep.x;
        if (y != last_.corner.y && std::abs(unexplained.y) < rounding) step_.y = targetStep.y;
        snap = snap || (target->world() && ComponentAccess::teleported(*target));
    }
    snap = snap || !(std::abs(unexplained.x) < view().width / 4 && std::abs(unexplained.y) < view().height / 4) ||
           std::max(zoom_ / last_.zoom, last_.zoom / zoom_) > 1.2;
    if (snap) step_ = {};
    zoomBefore_ = snap ? zoom_ : last_.zoom;
    last_ = pose();
}

Transform Camera::transform(double progress) const {
    const double behind = 1 - progress;
    // Interpolate the view's size, not the zoom, so that both its centre and its corner move in straight lines.
    const double growth = behind * (1 / zoomBefore_ - 1 / last_.zoom);
    const double zoom = growth == 0 ? zoom_ : 1 / (1 / zoom_ + growth);
    const Displacement shaken = displacement(progress);
    const Point corner = Point{x, y} + shaken.offset - step_ * behind - size() * (growth / 2);
    const Rect box = screen();
    const Transform upright{{zoom, 0}, {0, zoom}, Point{box.x, box.y} - corner * zoom};
    if (shaken.angle == 0) return upright;
    return Transform::translation(box.center()) * Transform::rotation(shaken.angle) *
           Transform::translation(-box.center()) * upright;
}

} // namespace limner
