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

void Tweens::start(Component& c, Field field, double ticks, double to, TweenOptions options) {
    cancel(c, field);
    if (field == fieldX || field == fieldY) cancelFlight(c);
    const double from = std::visit([&](auto member) -> double { return c.*member; }, field);
    tweens_.push_back({Link(c, Link::Role::Tween), field, from, to, 0, ticks, std::move(options)});
}

void Tweens::launch(Component& c, double gravity, double ground) {
    cancel(c, fieldX);
    cancel(c, fieldY);
    cancelFlight(c);
    flights_.push_back({Link(c, Link::Role::Flight), gravity, ground});
}

void Tweens::beforeMotion(const Scene& moving) {
    for (const Flight& flight : flights_)
        if (Component* c = flight.target(); c && moving.has(*c)) c->speedY += flight.gravity;
}

void Tweens::afterMotion() {
    for (Flight& flight : flights_)
        if (flight.target()) bounce(flight);
    // By index, since onDone may start more. Those begin in the next tick.
    for (std::size_t i = 0, count = tweens_.size(); i < count; ++i)
        if (tweens_[i].target()) advance(tweens_[i]);

    const auto ended = [](const Link& link) { return !link.target(); };
    std::erase_if(flights_, ended);
    std::erase_if(tweens_, ended);
}

void Tweens::advance(Tween& tween) {
    Component& c = *tween.target();
    const bool arrived = ++tween.elapsed + tickSlack >= tween.length;
    const double value =
        arrived ? tween.to
                : tween.from + (tween.to - tween.from) * ease(tween.options.ease, tween.elapsed / tween.length);
    std::visit([&]<class T>(T ComponentFields::* member) { c.*member = static_cast<T>(value); }, tween.field);
    if (tween.field == fieldX) c.speedX = 0;
    if (tween.field == fieldY) c.speedY = c.gravitySpeed = 0;
    if (tween.length > 1 + tickSlack) ComponentAccess::extendMotion(c);
    if (!arrived) return;

    tween.reset();
    if (const auto onDone = std::exchange(tween.options.onDone, {})) onDone(c);
}

void Tweens::bounce(Flight& flight) {
    Component& c = *flight.target();
    if (c.speedY < 0 || !c.hitBottom(flight.ground)) return;
    ComponentAccess::extendMotion(c);
    const double rebound = c.speedY * c.bounce;
    c.speedY = -rebound;
    // A rebound that the next tick's gravity cancels would tremble on the ground for ever.
    if (std::round(rebound) != 0 && rebound > flight.gravity) return;
    c.stopMove();
    flight.reset();
}

} // namespace limner
