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

Point Camera::size() const {
    const Rect box = screen();
    return {box.width, box.height};
}

Rect Camera::view() const {
    return {x, y, size().x / zoom_, size().y / zoom_};
}

Color Camera::fadeColor(double /*progress*/) const {
    return Color::transparent();
}

void Camera::follow(const Component& target, bool smooth) {
    target_ = target;
    smooth_ = smooth;
    beforeFollow_ = {x, y};
    aim(beforeFollow_, target);
    afterFollow_ = {x, y};
}

void Camera::aim(Point from, const Component& target) {
    const Point goal = Point{target.x, target.y} + followOffset - size() * (0.5 / zoom_);
    const Point to = smooth_ ? from + (goal - from) * 0.1 : goal;
    // A NaN in the target must not stay in a smooth camera's position.
    if (std::isfinite(to.x)) x = to.x;
    if (std::isfinite(to.y)) y = to.y;
    clamp();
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
    if (factor >= 1e-6 && factor <= 1e6)
        zoom_ = factor;
    else
        report("camera.setZoom(" + numberText(factor) + ") did nothing; expected a zoom from 0.000001 to 1000000");
}

void Camera::shake(double offsetX, double offsetY) {
    if (!std::isfinite(offsetX + offsetY)) return;
    shake_ = {offsetX, offsetY};
    shakeLeft_ = shakeLength_;
}

void Camera::shakeRotation(double angle) {
    if (!std::isfinite(angle)) return;
    shakeAngle_ = angle;
    shakeAngleLeft_ = shakeLength_;
}

void Camera::endTick(bool snap) {
    const Point written{x, y};
    if (target_) {
        aim(beforeFollow_, *target_);
        // Keep a position that the game wrote after follow().
        if (written.x != afterFollow_.x) x = written.x;
        if (written.y != afterFollow_.y) y = written.y;
    }

    // The step is measured at the view's centre, which does not move when a following camera zooms.
    step_ = view().center() - (lastPosition_ + size() * (0.5 / lastZoom_));
    Point unexplained = step_;
    if (target_ && smooth_) {
        unexplained = beforeFollow_ - lastPosition_;
    } else if (target_) {
        // Where the two steps differ only by rounding, use the target's, so that it stays on one screen pixel.
        constexpr double rounding = 0.125;
        const Point targetStep = ComponentAccess::lastMove(*target_);
        unexplained = step_ - targetStep;
        if (std::abs(unexplained.x) < rounding) step_.x = targetStep.x;
        if (std::abs(unexplained.y) < rounding) step_.y = targetStep.y;
        snap = snap || (target_->world() && ComponentAccess::teleported(*target_));
    }
    snap = snap || !(std::abs(unexplained.x) < view().width / 4 && std::abs(unexplained.y) < view().height / 4) ||
           std::max(zoom_ / lastZoom_, lastZoom_ / zoom_) > 1.2;
    if (snap) step_ = {};
    zoomBefore_ = snap ? zoom_ : lastZoom_;

    lastPosition_ = {x, y};
    lastZoom_ = zoom_;
    target_ = {};
    if (shakeLeft_ > 0)
        --shakeLeft_;
    else
        shake_ = {};
    if (shakeAngleLeft_ > 0)
        --shakeAngleLeft_;
    else
        shakeAngle_ = 0;
}

Transform Camera::transform(double progress) const {
    const double behind = 1 - progress;
    // Interpolate the view's size, not the zoom, so that both its centre and its corner move in straight lines.
    const double growth = behind * (1 / zoomBefore_ - 1 / lastZoom_);
    const double zoom = growth == 0 ? zoom_ : 1 / (1 / zoom_ + growth);
    const Point corner = Point{x, y} + shake_ - step_ * behind - size() * (growth / 2);
    const Rect box = screen();
    const Transform upright{{zoom, 0}, {0, zoom}, Point{box.x, box.y} - corner * zoom};
    if (shakeAngle_ == 0) return upright;
    const Point middle = box.center();
    return Transform::translation(middle) * Transform::rotation(shakeAngle_) * Transform::translation(-middle) *
           upright;
}

} // namespace limner
