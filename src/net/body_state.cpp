#include "body_state.hpp"

#include "component_access.hpp"
#include "entity_state.hpp"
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

std::uint64_t hashWithText(std::uint64_t hash, std::string_view text) {
    for (const unsigned char byte : text) hash = hashWith(hash, byte);
    return hashWith(hash, text.size());
}

std::uint64_t hashWithFields(std::uint64_t hash, const Fields& fields) {
    for (const auto& [name, field] : fields.all()) {
        hash = hashWithText(hash, name);
        if (const auto* text = std::get_if<std::string>(&field.value))
            hash = hashWithText(hash, *text);
        else if (const auto* number = std::get_if<double>(&field.value))
            hash = hashWith(hash, __builtin_bit_cast(std::uint64_t, *number));
        else
            hash = hashWith(hash, std::get<bool>(field.value) ? 2 : 1);
    }
    return hashWith(hash, fields.all().size());
}

Component* sharedCarrierOf(const Body* body) {
    Component* carrier = body && body->contacts.carried ? body->contacts.carrier.get() : nullptr;
    return carrier && ComponentAccess::isSharedScenery(*carrier) ? carrier : nullptr;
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
    if (const Component* carrier = sharedCarrierOf(kept)) bodyState.carrier = shared(*carrier).id;
    Shared& record = shared(body);
    for (const Audience audience : audiences)
        bodyState.fields[static_cast<int>(audience)] = fieldsFor(audience, record);
    return bodyState;
}

void setBodyState(Component& body, const BodyState& bodyState, Component* carrier) {
    World* world = body.world();
    if (!world) return;
    const auto* number = bodyState.numbers.data();
    const auto* integer = bodyState.integers.data();
    exchangeBodyState(
        body, world->internals().bodies.syncBody(body), [&](double) { return *number++; },
        [&](int) { return *integer++; });
    Body& kept = world->internals().bodies.syncBody(body);
    if (carrier || sharedCarrierOf(&kept)) {
        kept.contacts.carrier = carrier ? Ref<>(*carrier) : Ref<>();
        kept.contacts.carried = carrier != nullptr;
    }
    Shared& record = shared(body);
    for (const Audience audience : audiences)
        fieldsFor(audience, record) = bodyState.fields[static_cast<int>(audience)];
}

std::uint32_t digestOf(std::span<const Correction> corrections) {
    std::uint64_t hash = 0;
    for (const auto& [entity, state] : corrections) {
        hash = hashWith(hash, entity);
        for (const double number : state.numbers) hash = hashWith(hash, __builtin_bit_cast(std::uint64_t, number));
        for (const std::int32_t integer : state.integers) hash = hashWith(hash, static_cast<std::uint32_t>(integer));
        if (!state.hasDetails()) continue;
        hash = hashWith(hash, state.carrier);
        for (const Fields& fields : state.fields) hash = hashWithFields(hash, fields);
    }
    return static_cast<std::uint32_t>(hash) | 2;
}

} // namespace limner::net
