#include "solid/sensors.hpp"

#include "solid/component_pieces.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner {
namespace {

bool senses(const Component& sensor, const Component& c, Point motion) {
    if (&c == &sensor || &c == sensor.parent() || (sensor.collisionMask & c.collisionLayers) == 0) return false;
    return touchesAlong(sensor, c, motion);
}

} // namespace

bool touchesAlong(const Component& still, const Component& moved, Point motion) {
    bool touched = still.crashWith(moved);
    if (touched || motion == Point{}) return touched;
    const Aabb start = Aabb::of(moved.hitBox()) + -motion;
    forPiecesOf(still, Solid::Block,
                [&](const ConvexPiece& piece) { touched = touched || sweep(start, motion, piece); });
    return touched;
}

void Sensors::add(Component& c) {
    if (ComponentAccess::isSensor(c)) sensors_.add(c);
}

void Sensors::findOverlaps() {
    WorldState& state = world_.internals();
    const auto& sensors = sensors_.entries();
    grid_.reset(64, sensors.size());
    for (std::uint32_t index = 0; index < sensors.size(); ++index)
        if (Component& sensor = *sensors[index].target(); state.isRunning(sensor)) grid_.set(index, aabbOf(sensor));

    found_.clear();
    const std::vector<Body>& bodies = state.bodies.all();
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        Component* c = bodies[index].target();
        if (!c || c->collide == Collide::No || !state.stepped.scene->has(*c)) continue;
        const Point motion = bodies[index].motion + bodies[index].sensed;
        grid_.forTouching(aabbOf(*c).swept(-motion), [&](std::uint32_t sensor) {
            if (senses(*sensors[sensor].target(), *c, motion)) found_.emplace_back(sensor, index);
        });
    }
    std::sort(found_.begin(), found_.end());
}

bool Sensors::tick() {
    if (sensors_.empty() && overlaps_.empty()) return false;
    WorldState& state = world_.internals();
    sensors_.prune(world_, ComponentAccess::isSensor);
    findOverlaps();

    // Both lists are sorted, so one pass tells what has changed.
    next_.clear();
    left_.clear();
    entered_.clear();
    auto old = overlaps_.begin();
    const auto passOld = [&] {
        // A sensor whose scene is not running keeps what it had.
        if (Component* sensor = old->sensor.get(); sensor && sensor->world() == &world_)
            (state.isRunning(*sensor) ? left_ : next_).push_back(*old);
        ++old;
    };
    for (const auto& [sensorIndex, bodyIndex] : found_) {
        const ComponentList::Entry& sensor = sensors_.entries()[sensorIndex];
        const Body& body = state.bodies.all()[bodyIndex];
        const std::pair serials{sensor.serial, body.serial};
        while (old != overlaps_.end() && old->serials < serials) passOld();
        if (old != overlaps_.end() && old->serials == serials)
            ++old;
        else
            entered_.push_back(next_.size());
        next_.push_back({serials, *sensor.target(), *body.target()});
    }
    while (old != overlaps_.end()) passOld();
    std::swap(overlaps_, next_);
    next_.clear();
    if (left_.empty() && entered_.empty()) return false;

    state.noteWrites();
    const auto settle = [](const Overlap& overlap) {
        for (Component* c : {overlap.sensor.get(), overlap.body.get()})
            if (c) ComponentAccess::acceptJump(*c);
    };
    for (const Overlap& overlap : left_) {
        if (overlap.sensor) ComponentAccess::leave(*overlap.sensor, overlap.body.get());
        settle(overlap);
    }
    left_.clear();
    for (const std::size_t index : entered_) {
        Overlap& overlap = overlaps_[index];
        if (overlap.sensor && overlap.body)
            ComponentAccess::enter(*overlap.sensor, *overlap.body);
        else
            overlap.sensor = {}; // what has not entered does not leave
        settle(overlap);
    }
    return true;
}

void Component::onEnter(std::function<void(Component&, Component&)> handler) {
    extras().enterHandler = handler ? std::make_shared<decltype(handler)>(std::move(handler)) : nullptr;
    if (World* owner = world()) owner->internals().sensors.add(*this);
}

void Component::onLeave(std::function<void(Component&, Component*)> handler) {
    extras().leaveHandler = handler ? std::make_shared<decltype(handler)>(std::move(handler)) : nullptr;
    if (World* owner = world()) owner->internals().sensors.add(*this);
}

} // namespace limner
