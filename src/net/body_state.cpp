#include "body_state.hpp"

#include "hash.hpp"
#include "solid/body.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner::net {
namespace {

/// Passes each field of a BodyState through `number` or `integer`, in their order on the wire.
template <class Number, class Integer>
void exchangeBodyState(Component& c, Body& body, Number number, Integer integer) {
    for (double* part : {&c.x, &c.y, &c.width, &c.height, &c.radius, &c.angle, &c.speedX, &c.speedY, &c.gravity,
                         &c.gravitySpeed, &c.bounce, &body.contacts.slope})
        *part = number(*part);

    for (int& value : shared(c).values) value = integer(value);
    const auto flag = [&](bool on) { return integer(on) != 0; };
    c.hidden = flag(c.hidden);
    c.flipX = flag(c.flipX);
    c.flipY = flag(c.flipY);
    c.isCircle = flag(c.isCircle);
    c.changeAngle = flag(c.changeAngle);
    c.physics = flag(c.physics);
    c.angularMovement = flag(c.angularMovement);
    c.collide = std::min(static_cast<Collide>(integer(static_cast<int>(c.collide)) & 0xff), Collide::Destroy);
    for (bool* part : {&body.contacts.ground, &body.contacts.ceiling, &body.contacts.crushed, &body.dropping})
        *part = flag(*part);
    body.contacts.wall = static_cast<std::int8_t>(integer(body.contacts.wall));
}

} // namespace

BodyState bodyStateOf(Component& body) {
    BodyState bodyState;
    Body none;
    Body* kept = Body::of(body);
    auto* number = bodyState.numbers.data();
    auto* integer = bodyState.integers.data();
    exchangeBodyState(
        body, kept ? *kept : none, [&](double part) { return *number++ = part; },
        [&](int part) { return *integer++ = part; });
    return bodyState;
}

void setBodyState(Component& body, const BodyState& bodyState) {
    World* world = body.world();
    if (!world) return;
    const auto* number = bodyState.numbers.data();
    const auto* integer = bodyState.integers.data();
    exchangeBodyState(
        body, world->internals().bodies.syncBody(body), [&](double) { return *number++; },
        [&](int) { return *integer++; });
    world->internals().bodies.syncBody(body);
}

std::uint32_t digestOf(const Correction& correction) {
    std::uint64_t hash = hashWith(0, correction.entity);
    for (const double number : correction.bodyState.numbers)
        hash = hashWith(hash, __builtin_bit_cast(std::uint64_t, number));
    for (const std::int32_t integer : correction.bodyState.integers)
        hash = hashWith(hash, static_cast<std::uint32_t>(integer));
    return static_cast<std::uint32_t>(hash) | 2;
}

} // namespace limner::net
