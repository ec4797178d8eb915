#include "attachment.hpp"

#include "collision.hpp"
#include "component_access.hpp"
#include "pivot.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>
#include <limner/sprite.hpp>

namespace limner {
namespace {

/// The alpha of a child whose parent is invisible. Its sign tells it from a 0 that the game has written.
constexpr float inheritedZero = -0.0F;

/// A fixed component's pose is on the screen.
Point positionOf(const Component& c, bool fixed) {
    return fixed ? Point{c.aX, c.aY} : Point{c.x, c.y};
}

Attachment* firstChildOf(const Component& parent) {
    return Link::find<Attachment>(parent, Link::Role::Parent, [](const Attachment&) { return true; });
}

bool descendsFrom(const Component& c, const Component& ancestor) {
    return &c == &ancestor || (firstChildOf(ancestor) && isAttachedTo(c, &ancestor));
}

} // namespace

Attachment::Attachment(Component& child, Component& parent, const AttachOptions& options)
    : Link(parent, Role::Parent), child_(child), options_(options), parent_(parentPose()), placed_(childPose()) {
    own_.alpha = child.alpha;
    own_.scale = child.scale;
    if (options.offset || !options.slice.empty()) return;
    // It keeps its place and its look.
    keepWrites(parent_, true);
    keepPlace();
}

void Attachment::keepPlace() {
    const Component& child = *child_.rawTarget();
    // A parent that is about to grow from nothing counts as full size.
    const Pose parent = parentPose(rawTarget()->scale != 0);
    const Point position = positionOf(child, parent.fixed);
    const Point offset = parent.toWorld.inverse()(position + localBox(child).center() + pivotOf(child));
    if (std::isfinite(offset.x + offset.y)) own_.toWorld.origin = offset;
    placed_.toWorld.origin = position;
}

void Attachment::noteTeleport() {
    if (childPose().toWorld.origin != placed_.toWorld.origin) keepPlace();
}

void Attachment::setOptions(const AttachOptions& options) {
    place();
    if (!options.offset && options.slice != options_.slice) own_.toWorld.origin = {};
    options_ = options;
    own_.toWorld.origin = options.offset.value_or(own_.toWorld.origin);
    own_.angle = options.angle.value_or(own_.angle);
    place();
}

Attachment::Pose Attachment::parentPose(bool scaled) const {
    const Component& parent = *rawTarget();
    Pose pose;
    if (options_.turns && parent.changeAngle) pose.angle = parent.angle;
    if (options_.scales && scaled) pose.scale = parent.scale;
    if (options_.fades) pose.alpha = parent.hidden ? 0 : parent.alpha;
    pose.flipX = options_.flips && parent.flipX;
    pose.flipY = options_.flips && parent.flipY;
    pose.fixed = parent.stayFixed || ComponentAccess::isFixed(parent);

    const Rect box = localBox(parent);
    Point anchor;
    if (!options_.slice.empty()) {
        const auto* sprite = dynamic_cast<const Sprite*>(&parent);
        if (const auto point = sprite ? sprite->slicePoint(options_.slice) : std::nullopt)
            anchor = *point - box.center();
        else
            report("a child is attached to the slice " + inQuotes(options_.slice) + ", but its parent " +
                   (sprite ? "shows a frame that has no such slice" : "is not a Sprite"));
    }
    const Point center = positionOf(parent, pose.fixed) + box.center() + pivotShift(parent, pose.angle);
    pose.toWorld = Transform::translation(center) * Transform::rotation(pose.angle) *
                   Transform::scaling(pose.flipX ? -pose.scale : pose.scale, pose.flipY ? -pose.scale : pose.scale) *
                   Transform::translation(anchor);
    return pose;
}

Attachment::Pose Attachment::childPose() const {
    const Component& c = *child_.rawTarget();
    return {Transform::translation(positionOf(c, parent_.fixed)), c.angle, c.scale, c.alpha, c.flipX, c.flipY};
}

void Attachment::keepWrites(const Pose& parent, bool all) {
    const Pose now = childPose();
    // A move adds to the parent's. Any other field is to end this tick as it was written.
    const Point moved = now.toWorld.origin - placed_.toWorld.origin;
    if (moved != Point{} && std::isfinite(moved.x + moved.y) && parent_.toWorld.determinant() != 0)
        own_.toWorld.origin = own_.toWorld.origin + parent_.toWorld.inverse().direction(moved);
    const auto share = [](float whole, float parents) { return parents > 0 ? whole / parents : whole; };
    if (all || now.angle != placed_.angle) own_.angle = (now.angle - parent.angle) * parent.handedness();
    if (all || now.scale != placed_.scale) own_.scale = share(now.scale, parent.scale);
    if (all || now.flipX != placed_.flipX) own_.flipX = now.flipX != parent.flipX;
    if (all || now.flipY != placed_.flipY) own_.flipY = now.flipY != parent.flipY;
    if (now.alpha != placed_.alpha || std::signbit(now.alpha) != std::signbit(placed_.alpha))
        own_.alpha = std::min(share(now.alpha, parent.alpha), 1.0F);
}

void Attachment::place() {
    Component& c = *child_.rawTarget();
    const Pose parent = parentPose();
    keepWrites(parent, false);
    c.angle = parent.angle + own_.angle * parent.handedness();
    c.scale = parent.scale * own_.scale;
    c.alpha = parent.alpha > 0 ? parent.alpha * own_.alpha : inheritedZero;
    c.flipX = parent.flipX != own_.flipX;
    c.flipY = parent.flipY != own_.flipY;
    c.stayFixed = parent.fixed;

    const Point at = parent.toWorld(own_.toWorld.origin) - pivotOf(c) - localBox(c).center();
    (parent.fixed ? c.aX : c.x) = at.x;
    (parent.fixed ? c.aY : c.y) = at.y;
    flipped_ = flipped_ || parent.flipX != parent_.flipX || parent.flipY != parent_.flipY;
    parent_ = parent;
    placed_ = childPose();
}

void Attachment::recordMotion() {
    Component& c = *child_.rawTarget();
    ComponentAccess::setDriven(c); // for the next tick
    // Neither a flip nor a teleport is interpolated.
    if (std::exchange(flipped_, false) || ComponentAccess::teleported(*rawTarget()))
        ComponentAccess::shareMotion(c, *rawTarget());
    else
        ComponentAccess::correctMotion(c);
}

void Attachment::release() {
    if (Component* c = child_.rawTarget(); c->alpha == 0 && std::signbit(c->alpha)) c->alpha = own_.alpha;
}

// It goes down to a leaf and back, with no recursion, since a rope may have any number of links.
void Attachment::endChildren(Component& parent) {
    for (Component* c = &parent;;) {
        if (const Attachment* attachment = firstChildOf(*c)) {
            Component* child = attachment->child_.rawTarget();
            if (attachment->options_.ends)
                c = child;
            else
                child->detach();
        } else if (c != &parent) {
            std::exchange(c, ComponentAccess::attachment(*c)->rawTarget())->destroy();
        } else {
            return;
        }
    }
}

void Component::attachTo(Component& newParent, const AttachOptions& options) {
    if (newParent.destroyed()) return report("attachTo() did nothing: the parent has been destroyed");
    const Point offset = options.offset.value_or(Point{});
    if (!std::isfinite(offset.x + offset.y + options.angle.value_or(0)))
        return report("attachTo() did nothing: its offset or angle is NaN or infinite");
    const bool isNew = parent() != &newParent;
    if (isNew) {
        if (descendsFrom(newParent, *this))
            return report("attachTo() did nothing: a component cannot be attached to itself, or to its own child");
        detach();
        extras().attachment = std::make_unique<Attachment>(*this, newParent, options);
        ComponentAccess::setDriven(*this);
        if (World* owner = world()) owner->internals().attachments.add(*this);
    }
    extras_->attachment->setOptions(options);
    if (isNew) jumped();
    MemberIndex::noteMoved(*this);
}

void Component::detach() {
    if (!extras_ || !extras_->attachment) return;
    extras_->attachment->release();
    extras_->attachment.reset();
}

Component* Component::parent() const {
    const Attachment* attachment = ComponentAccess::attachment(*this);
    return attachment ? attachment->rawTarget() : nullptr;
}

} // namespace limner
