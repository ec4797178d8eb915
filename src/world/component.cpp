#include <limner/component.hpp>

#include "cameras.hpp"
#include "collision.hpp"
#include "component_access.hpp"
#include "members.hpp"
#include "pivot.hpp"
#include "scene.hpp"
#include "text_box.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>
#include <limner/world.hpp>

#include <utility>

namespace limner {

Component::Component(double width, double height, Color color, double x, double y, Type type) {
    this->width = width;
    this->height = height;
    this->color = color;
    this->x = aX = x;
    this->y = aY = y;
    this->type = type;
}

Component::Component(double width, double height, Image image, double x, double y)
    : Component(width, height, Color(), x, y) {
    setImage(std::move(image));
}

Component::Component(Component&& other) noexcept {
    takeIdentity(other);
}

Component& Component::operator=(Component&& other) noexcept {
    if (this == &other) return *this;
    destroy();
    takeIdentity(other);
    return *this;
}

Component::~Component() {
    destroy();
}

void Component::takeIdentity(Component& other) noexcept {
    ComponentFields::operator=(static_cast<ComponentFields&&>(other));
    flags_ = other.flags_;
    slot_ = other.slot_;
    scene_ = std::exchange(other.scene_, nullptr);
    interpolation_ = other.interpolation_;
    extras_ = std::move(other.extras_);
    other.flags_.styled = other.flags_.shaped = false; // those were in extras_
    links_ = std::exchange(other.links_, nullptr);

    Scene::relocate(*this);
    for (Link* link = links_; link; link = link->next_) link->target_ = this;
}

void Component::destroy() {
    Scene::removeFromAll(*this);
    if (links_) Attachment::endChildren(*this);
    detach();
    while (links_) {
        if (links_->role_ == Link::Role::Member) Members::leave(*static_cast<Members::Member*>(links_));
        links_->reset();
    }
    if (extras_) {
        extras_->driver = Driver::Ticks;
        extras_->sharedScenery = false;
    }
    flags_.expired = flags_.entered = false;
    flags_.destroyed = true;
}

World* Component::world() const {
    return scene_ ? &scene_->world() : nullptr;
}

World* worldFor(const Component& c, std::string_view caller) {
    if (!c.world() && !c.destroyed())
        report(std::string(caller) + " did nothing: its component is on no display. Call display.add() first");
    return c.world();
}

void Component::move() {
    ComponentAccess::moveBySpeeds(*this);
}

void Component::moveAngle() {
    const Point along = trig::direction(angle);
    gravitySpeed += gravity;
    x += speedX * along.x;
    y += speedY * along.y + gravitySpeed;
}

bool Component::hitBottom() {
    const World* owner = worldFor(*this, "hitBottom()");
    return owner && hitBottom(owner->height());
}

bool Component::hitBottom(double floor) {
    const double rest = floor - localHitBox(*this).bottom();
    if (!(y > rest)) return false;
    y = rest;
    gravitySpeed = -gravitySpeed * bounce;
    return true;
}

void Component::jumped() {
    ComponentAccess::markTeleport(*this);
    Scene::logChange(*this);
    if (!links_) return;
    if (Attachment* attachment = ComponentAccess::attachment(*this)) attachment->noteTeleport();
    Bodies::onTeleport(*this);
    MemberIndex::noteMoved(*this);
}

void Component::show() {
    if (hidden) ComponentAccess::markTeleport(*this);
    hidden = false;
}

void Component::fixed() {
    const World* owner = worldFor(*this, "fixed()");
    if (!owner) return;
    x = aX + owner->camera.x;
    y = aY + owner->camera.y;
    flags_.fixedRequested = true;
}

Rect localBox(const Component& c) {
    if (const double r = halfLongerSide(c); c.type == Type::Circle && c.width >= 0 && c.height >= 0)
        return {c.width / 2 - r, c.height / 2 - r, 2 * r, 2 * r};
    const Label* label = c.type == Type::Text ? c.label() : nullptr;
    if (!label) return {0, 0, c.width, c.height};
    const World* owner = c.world();
    return textBounds(owner ? owner->internals().media : nullptr, label->text, *label);
}

Rect Component::box() const {
    const Rect local = localBox(*this);
    return {x + local.x, y + local.y, local.width, local.height};
}

void Component::setCenter(Point to) {
    const Point own = localBox(*this).center();
    x = to.x - own.x;
    y = to.y - own.y;
}

bool Component::crashWith(const Component& other) const {
    if (flags_.destroyed || other.flags_.destroyed) return false;
    if (!isPlainBox(*this) || !isPlainBox(other)) return touches(shapeOf(*this), shapeOf(other));
    return aabbOf(*this).touches(aabbOf(other)) && width >= 0 && height >= 0 && other.width >= 0 && other.height >= 0;
}

bool Component::crashWithCircle(const Component& other) const {
    if (!crashWith(other)) return false;
    const Shape a = shapeOf(*this);
    const Shape b = shapeOf(other);
    return !a.radius || !b.radius || trig::length(a.box.center() - b.box.center()) < *a.radius + *b.radius;
}

void Component::enableCircleCollision() {
    enableCircleCollision(halfLongerSide(*this));
}

void Component::enableCircleCollision(double circleRadius) {
    isCircle = true;
    radius = circleRadius;
}

bool Component::contains(Point point) const {
    return touches(shapeOf(*this), {.box = {point.x, point.y, 0, 0}});
}

bool Component::clicked() const {
    const World* owner = worldFor(*this, "clicked()");
    if (!owner) return false;
    // A fixed component ignores the zoom, so for it a screen pixel is a pixel.
    const auto under = [&](const auto& pointer) {
        return flags_.wasFixed ? contains(pointer.screen + Point{x - aX, y - aY})
                               : isUnderPointer(*owner, *this, pointer.screen, {pointer.x, pointer.y});
    };
    for (const Touch& touch : owner->touches)
        if (!touch.primary && (touch.pressed || !touch.released) && under(touch)) return true;
    return owner->mouse.down && under(owner->mouse);
}

void Component::update(Canvas& canvas) {
    canvas.draw(*this);
}

void Component::hitSolid(const Hit& /*what*/) {}

void Component::setImage(Image picture) {
    if (type != Type::Image) color = Color::white();
    type = Type::Image;
    image = std::move(picture);
}

void Component::setColor(Color fill) {
    if (type != Type::Circle) type = Type::Rect;
    color = fill;
}

void Component::setText(std::string_view text) {
    if (type == Type::Text && label())
        setText(text, label()->font, color);
    else
        setText(text, {20, "Arial"});
}

void Component::setText(std::string_view text, const Font& font, Color fill) {
    if (!label()) {
        extras().label = std::make_unique<Label>();
        extras_->label->baseline = Baseline::Alphabetic;
    }
    auto& words = const_cast<Label&>(*label()); // label() returns a member of this object, also for a Tctxt
    words.text = text;
    words.font = font;
    color = fill;
    type = Type::Text;
}

const Label* Component::label() const {
    return extras_ ? extras_->label.get() : nullptr;
}

void Component::onMove(std::function<void(Component&)> mover) {
    extras().mover = mover ? std::make_shared<decltype(mover)>(std::move(mover)) : nullptr;
    Scene::noteRescripted(*this);
}

void Component::onDraw(std::function<void(Component&, Canvas&)> drawer) {
    extras().drawer = drawer ? std::make_shared<decltype(drawer)>(std::move(drawer)) : nullptr;
}

void Component::onHitSolid(std::function<void(Component&, const Hit&)> handler) {
    extras().hitHandler = handler ? std::make_shared<decltype(handler)>(std::move(handler)) : nullptr;
}

std::any& Component::dataSlot(const std::type_info& kind) {
    for (std::any& slot : extras().data)
        if (slot.type() == kind) return slot;
    return extras_->data.emplace_front();
}

Component::Extras& Component::extras() {
    if (!extras_) extras_.reset(new Extras);
    return *extras_;
}

void Component::ExtrasDeleter::operator()(Extras* extras) const {
    delete extras;
}

void ComponentAccess::copyExtras(const Component& from, Component& to) {
    if (from.label()) to.extras().label = std::make_unique<Label>(*from.label());
    if (!from.extras_) return;
    to.extras().data = from.extras_->data;
    to.extras().pointerHandlers = from.extras_->pointerHandlers;
    restyle(to, [&](Style& style) { style = from.extras_->style; });
    to.extras_->enterHandler = from.extras_->enterHandler;
    to.extras_->leaveHandler = from.extras_->leaveHandler;
    to.setHitBox(from.extras_->hitBox);
    if (from.extras_->mover) to.onMove(*from.extras_->mover);
    if (from.extras_->drawer) to.onDraw(*from.extras_->drawer);
    if (from.extras_->hitHandler) to.onHitSolid(*from.extras_->hitHandler);
}

} // namespace limner
