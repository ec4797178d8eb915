#include <limner/camera.hpp>

#include "component_access.hpp"
#include "words.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>

namespace limner {

void Camera::follow(const Component& target, bool smooth) {
    target_ = target;
    smooth_ = smooth;
    beforeFollow_ = {x, y};
    aim(beforeFollow_, target);
    afterFollow_ = {x, y};
}

void Camera::aim(Point from, const Component& target) {
    const Point goal = Point{target.x, target.y} + followOffset - canvas_ * (0.5 / zoom_);
    const Point to = smooth_ ? from + (goal - from) * 0.1 : goal;
    // One bad number in the target must not lose a smooth camera for good.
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
    turn_ = angle;
    turnLeft_ = shakeLength_;
}

void Camera::settle(bool cut) {
    const Point written{x, y};
    if (target_) {
        aim(beforeFollow_, *target_);
        // What the game wrote after follow() stands.
        if (written.x != afterFollow_.x) x = written.x;
        if (written.y != afterFollow_.y) y = written.y;
    }

    // Steps are those of the view's centre, which a zoom that follows leaves alone.
    step_ = view().center() - (settled_ + canvas_ * (0.5 / settledZoom_));
    Point unexplained = step_;
    if (target_ && smooth_) {
        unexplained = beforeFollow_ - settled_;
    } else if (target_) {
        // Taking the target's own step, where they differ by rounding alone, holds it on one screen pixel.
        constexpr double rounding = 0.125;
        const Point targetStep = ComponentAccess::step(*target_);
        unexplained = step_ - targetStep;
        if (std::abs(unexplained.x) < rounding) step_.x = targetStep.x;
        if (std::abs(unexplained.y) < rounding) step_.y = targetStep.y;
        cut = cut || (target_->world() && ComponentAccess::leapt(*target_));
    }
    cut = cut || !(std::abs(unexplained.x) < view().width / 4 && std::abs(unexplained.y) < view().height / 4) ||
          std::max(zoom_ / settledZoom_, settledZoom_ / zoom_) > 1.2;
    if (cut) step_ = {};
    zoomBefore_ = cut ? zoom_ : settledZoom_;

    settled_ = {x, y};
    settledZoom_ = zoom_;
    target_ = {};
    if (shakeLeft_ > 0)
        --shakeLeft_;
    else
        shake_ = {};
    if (turnLeft_ > 0)
        --turnLeft_;
    else
        turn_ = 0;
}

Transform Camera::transform(double progress) const {
    const double behind = 1 - progress;
    // The view's size is what changes evenly, so that both its centre and its corner move in straight lines.
    const double growth = behind * (1 / zoomBefore_ - 1 / settledZoom_);
    const double zoom = growth == 0 ? zoom_ : 1 / (1 / zoom_ + growth);
    const Point corner = Point{x, y} + shake_ - step_ * behind - canvas_ * (growth / 2);
    const Transform upright = Transform::scaling(zoom, zoom) * Transform::translation(-corner);
    if (turn_ == 0) return upright;
    const Point middle = canvas_ * 0.5;
    return Transform::translation(middle) * Transform::rotation(turn_) * Transform::translation(-middle) * upright;
}

} // namespace limner
