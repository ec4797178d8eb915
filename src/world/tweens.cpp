#include "tweens.hpp"

#include "component_access.hpp"
#include "scene.hpp"
#include "timers.hpp"

#include <cmath>
#include <utility>

namespace limner {
namespace {

constexpr Tweens::Field fieldX = &ComponentFields::x;
constexpr Tweens::Field fieldY = &ComponentFields::y;

} // namespace

double ease(Ease curve, double progress) {
    const auto cube = [](double t) { return t * t * t; };
    const double left = 1 - progress;
    switch (curve) {
    case Ease::Linear: return progress;
    case Ease::In: return cube(progress);
    case Ease::Out: return 1 - cube(left);
    case Ease::InOut: return progress < 0.5 ? 4 * cube(progress) : 1 - 4 * cube(left);
    case Ease::OutBack: return 1 - cube(left) + 1.7 * left * left * progress; // a tenth too far at its peak
    }
    return progress;
}

void Tweens::cancel(const Component& c, Field field) {
    if (auto* old = Link::find<Tween>(c, Link::Role::Tween, [&](const Tween& t) { return t.field == field; }))
        old->reset();
}

void Tweens::cancelFlight(const Component& c) {
    if (auto* old = Link::find<Flight>(c, Link::Role::Flight, [](const Flight&) { return true; })) old->reset();
}

void Tweens::cancelMotion(const Component& c) {
    cancel(c, fieldX);
    cancel(c, fieldY);
    cancelFlight(c);
}

void Tweens::cancelAll(const Component& c) {
    while (auto* tween = Link::find<Tween>(c, Link::Role::Tween, [](const Tween&) { return true; })) tween->reset();
    cancelFlight(c);
}

void Tweens::start(Component& c, Field field, const std::type_info* type, double ticks, double to,
                   TweenOptions options) {
    cancel(c, field);
    if (field == fieldX || field == fieldY) cancelFlight(c);
    const double from = std::visit([&](auto member) -> double { return c.*member; }, field);
    ComponentAccess::setDriven(c);
    tweens_.push_back({Link(c, Link::Role::Tween), field, type, from, to, 0, ticks, std::move(options)});
}

void Tweens::launch(Component& c, double gravity, double ground, bool movesTwice) {
    cancelMotion(c);
    ComponentAccess::setDriven(c);
    flights_.push_back({Link(c, Link::Role::Flight), gravity, ground, movesTwice});
}

void Tweens::beforeMotion(const Scene& moving) {
    for (const Flight& flight : flights_) {
        Component* c = flight.target();
        if (!c || !moving.has(*c)) continue;
        c->speedY += flight.gravity;
        if (!flight.movesTwice) continue;
        c->x += c->speedX;
        c->y += c->speedY;
    }
}

bool Tweens::afterMotion() {
    bool calledBack = false;
    for (Flight& flight : flights_)
        if (flight.target()) bounce(flight);
    // Loop by index and take onDone out first: running it, or destroying its captures, may start more tweens. Those
    // begin in the next tick.
    for (std::size_t i = 0, count = tweens_.size(); i < count; ++i) {
        const Ref<> arrived = advance(tweens_[i]);
        if (tweens_[i].target()) continue;
        tweens_[i].reset();
        const auto onDone = std::exchange(tweens_[i].options.onDone, {});
        if (!arrived || !onDone) continue;
        calledBack = true;
        onDone(*arrived);
        if (arrived) ComponentAccess::acceptJump(*arrived);
    }

    std::erase_if(flights_, [](const Flight& flight) { return !flight.target(); });
    std::erase_if(tweens_, [](const Tween& tween) { return !tween.target() && !tween.options.onDone; });
    return calledBack;
}

bool Tweens::clear() {
    return !std::exchange(tweens_, {}).empty();
}

Ref<> Tweens::advance(Tween& tween) {
    if (!tween.target()) return {};
    Component& c = *tween.target();
    // A component that was moved into a plain one no longer has its subclass's fields.
    if (tween.type && typeid(c) != *tween.type) {
        tween.reset();
        return {};
    }

    ComponentAccess::setDriven(c); // for the next tick
    const bool arrived = ++tween.elapsed + tickEpsilon >= tween.length;
    const double value =
        arrived ? tween.to
                : tween.from + (tween.to - tween.from) * ease(tween.options.ease, tween.elapsed / tween.length);
    std::visit([&]<class T>(T ComponentFields::* member) { c.*member = static_cast<T>(value); }, tween.field);
    if (tween.field == fieldX) c.speedX = 0;
    if (tween.field == fieldY) c.speedY = c.gravitySpeed = 0;
    if (arrived && tween.elapsed == 1)
        ComponentAccess::acceptJump(c);
    else
        ComponentAccess::extendMotion(c);
    if (!arrived) return {};
    tween.reset();
    return c;
}

void Tweens::bounce(Flight& flight) {
    Component& c = *flight.target();
    ComponentAccess::setDriven(c);
    if (c.speedY < 0 || !c.hitBottom(flight.ground)) return;
    ComponentAccess::extendMotion(c);
    const double rebound = c.speedY * c.bounce;
    c.speedY = -rebound;
    // A rebound that the next tick's gravity cancels would jitter on the ground for ever.
    if (std::round(rebound) != 0 && rebound > flight.gravity) return;
    c.stopMove();
    flight.reset();
}

} // namespace limner
