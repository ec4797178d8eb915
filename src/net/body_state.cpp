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
    // What few games use is in higher bits, and is 0 by default, so that it costs the others nothing.
    const auto collision = static_cast<unsigned>(integer(static_cast<int>(c.collide) | (c.collisionMask ^ 255) << 8));
    c.collide = std::min(static_cast<Collide>(collision & 255), Collide::Destroy);
    c.collisionMask = (collision >> 8 & 255) ^ 255;
    const int ground = integer(body.contacts.landed ? 1 : body.contacts.ground ? 2 : 0);
    body.contacts.ground = ground != 0;
    body.contacts.landed = ground == 1;
    for (bool* part : {&body.contacts.ceiling, &body.contacts.crushed}) *part = flag(*part);
    const auto jumping = static_cast<unsigned>(
        integer(static_cast<int>(__builtin_bit_cast(unsigned, body.jumping) << 1 | (body.dropping ? 1 : 0))));
    body.dropping = (jumping & 1) != 0;
    body.jumping = __builtin_bit_cast(Body::Jumping, jumping >> 1);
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
