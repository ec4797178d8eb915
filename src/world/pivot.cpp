// A component's pivot and hit box. Both are points of its picture, so they flip with that.

#include "pivot.hpp"

#include "component_access.hpp"
#include "query/member_index.hpp"
#include "scene.hpp"

#include <limner/report.hpp>

namespace limner {

Point pivotOf(const Component& c) {
    const Style* style = ComponentAccess::style(c);
    if (!style || style->pivot == Point{}) return {};
    const Rect box = localBox(c);
    return {style->pivot.x * (c.flipX ? -box.width : box.width), style->pivot.y * (c.flipY ? -box.height : box.height)};
}

Point pivotShift(const Component& c, double angle) {
    const Point pivot = pivotOf(c);
    return pivot == Point{} ? pivot : pivot - Transform::rotation(angle)(pivot) * c.scale;
}

Rect localHitBox(const Component& c) {
    const Rect picture = localBox(c);
    const Rect* own = ComponentAccess::hitBox(c);
    if (!own) return picture;
    return {c.flipX ? picture.x + picture.right() - own->right() : own->x,
            c.flipY ? picture.y + picture.bottom() - own->bottom() : own->y, own->width, own->height};
}

Rect Component::hitBox() const {
    const Rect local = localHitBox(*this);
    return {x + local.x, y + local.y, local.width, local.height};
}

void Component::setHitBox(std::optional<Rect> area) {
    if (area && !(area->width >= 0 && area->height >= 0 && std::isfinite(area->right() + area->bottom())))
        return report("setHitBox() did nothing: expected a finite box with a size of 0 or more");
    extras().hitBox = area;
    ComponentAccess::noteReshaped(*this);
}

void Component::setPivot(double across, double down) {
    if (!std::isfinite(across + down)) return report("setPivot() did nothing: expected two numbers, such as 0 and 0.5");
    ComponentAccess::restyle(*this, [&](Style& style) { style.pivot = {across - 0.5, down - 0.5}; });
    ComponentAccess::noteReshaped(*this);
}

void ComponentAccess::noteReshaped(Component& c) {
    c.flags_.shaped = c.extras().hitBox || c.extras_->style.pivot != Point{};
    Scene::logChange(c);
    MemberIndex::noteMoved(c);
}

} // namespace limner
