// How a camera follows one component, or frames several.

#include <limner/camera.hpp>

#include "collision.hpp"
#include "component_access.hpp"
#include "members.hpp"
#include "saturated.hpp"

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// The fraction of the gap that a smooth camera closes in a tick.
constexpr double smoothing = 0.1;

/// The position nearest to `from` that has `goal` inside a dead zone of that length.
double outOfDeadZone(double from, double goal, double length) {
    const double half = length > 0 ? length / 2 : 0;
    return limited(from, goal - half, goal + half);
}

/// The lead grows with the distance moved and not with time, so a small step back hardly turns the view, and the view
/// stops when its target does.
double nextLead(double lead, double step, double most) {
    if (!(most > 0 && std::isfinite(most))) return 0;
    if (!std::isfinite(step)) return lead;
    const double fraction = std::min(std::abs(step) / most, 1.0);
    return limited(lead * (1 - fraction) + std::copysign(most, step) * fraction, -most, most);
}

} // namespace

void Camera::follow(const Component& target, bool smooth) {
    startTracking({.smooth = smooth});
    tracking_.followed = target;
    track();
    tracking_.after = pose();
}

void Camera::frame(const GroupBase& group, const FrameOptions& options) {
    startTracking(options);
    const Members& members = *group.internals();
    for (std::size_t slot = 0; slot < members.slots(); ++slot)
        if (const Component* member = members.at(slot)) tracking_.framed.emplace_back(*member);
    track();
    tracking_.after = pose();
}

void Camera::frame(std::span<const Ref<Component>> components, const FrameOptions& options) {
    startTracking(options);
    for (const Ref<Component>& each : components)
        if (each) tracking_.framed.emplace_back(*each);
    track();
    tracking_.after = pose();
}

void Camera::startTracking(const FrameOptions& options) {
    tracking_.followed = {};
    tracking_.framed.clear();
    tracking_.options = options;
    tracking_.before = pose();
}

void Camera::track() {
    if (tracking_.followed)
        aimAt(*tracking_.followed);
    else
        fit();
}

void Camera::aimAt(const Component& target) {
    const Point from = tracking_.before.corner;
    const Point centered = Point{target.x, target.y} + followOffset + lead_ - size() * (0.5 / zoom_);
    const Point goal{outOfDeadZone(from.x, centered.x, deadZone.x), outOfDeadZone(from.y, centered.y, deadZone.y)};
    const Point to = tracking_.options.smooth ? from + (goal - from) * smoothing : goal;
    // A NaN in the target must not stay in a smooth camera's position.
    if (std::isfinite(to.x)) x = to.x;
    if (std::isfinite(to.y)) y = to.y;
    clamp();
}

void Camera::fit() {
    Aabb all;
    for (const Ref<const Component>& each : tracking_.framed) {
        const Aabb box = each ? aabbOf(*each) : Aabb();
        if (std::isfinite(box.left + box.top + box.right + box.bottom)) all = all | box;
    }
    if (all.empty()) return;

    const auto& [margin, minZoom, maxZoom, smooth] = tracking_.options;
    const Rect box = all.expanded(margin > 0 ? margin : 0).rect();
    const double lowest = limited(minZoom, leastZoom, mostZoom);
    const double highest = std::isnan(maxZoom) ? mostZoom : limited(maxZoom, lowest, mostZoom);
    zoom_ = limited(std::min(size().x / box.width, size().y / box.height), lowest, highest);
    Point center = all.rect().center();
    if (smooth) {
        const Pose& from = tracking_.before;
        const Point fromCenter = from.corner + size() * (0.5 / from.zoom);
        center = fromCenter + (center - fromCenter) * smoothing;
        zoom_ = 1 / (1 / from.zoom + (1 / zoom_ - 1 / from.zoom) * smoothing);
    }
    centerOn(center);
    clamp();
}

Point Camera::advanceLead() {
    if (!tracking_.followed) return {};
    const Point step = ComponentAccess::lastMove(*tracking_.followed);
    const Point before = lead_;
    lead_ = {nextLead(lead_.x, step.x, lookAhead.x), nextLead(lead_.y, step.y, lookAhead.y)};
    return lead_ - before;
}

} // namespace limner
