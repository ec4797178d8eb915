#include "host/ride.hpp"

#include "component_access.hpp"
#include "world_state.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

/// In pixels. A longer move in one tick, of the body or of its carrier, ends the ride.
constexpr double longestMove = 64;
constexpr double longestJump = 1.5; ///< In seconds.
constexpr double errorDecayRate = 8;

Point placeOf(const Component& c) {
    return {c.x, c.y};
}

void putBody(Component& body, Point at) {
    body.x = at.x;
    body.y = at.y;
    if (World* world = body.world()) world->internals().bodies.syncBody(body);
}

} // namespace

Point Ride::lead() const {
    return carrier_ ? placeOf(*carrier_) - seenAt_ : Point{};
}

Point Ride::exactPlace(const Component& body) const {
    const Point push = placeOf(body) - ahead_;
    if (offset_ == Point{} || !(trig::length(push) <= longestMove)) return placeOf(body);
    return push == Point{} ? exact_ : exact_ + push;
}

void Ride::rewind(Component& body) {
    if (!isAhead()) return;
    if (!(trig::length(placeOf(body) - ahead_) <= longestMove)) *this = {};
    if (offset_ != Point{}) putBody(body, exactPlace(body));
    exact_ = placeOf(body);
}

void Ride::noteCarrier(const Component& body, double seconds) {
    if (isAhead() && !(trig::length(placeOf(body) - exact_) <= longestMove)) *this = {};
    airTime_ = body.onGround() ? 0 : airTime_ + seconds;
    if (airTime_ == 0 || airTime_ > longestJump) {
        Component* ground = body.ground();
        if (ground && (!ComponentAccess::isSharedScenery(*ground) || ground->pushable || body.gravity == 0))
            ground = nullptr;
        if (ground != carrier_.get()) {
            carrier_ = ground ? Ref<>(*ground) : Ref<>();
            hasChanged_ = true;
        }
    }
    if (carrier_) seenAt_ = placeOf(*carrier_);
}

void Ride::forward(Component& body) {
    if (!(trig::length(lead() - lead_) <= longestMove) && !hasChanged_) carrier_ = {}; // it has teleported
    if (std::exchange(hasChanged_, false) || !carrier_) error_ = offset_ - lead();
    lead_ = lead();
    offset_ = lead_ + error_;
    exact_ = placeOf(body);
    ahead_ = exact_ + offset_;
    if (offset_ != Point{}) putBody(body, ahead_);
}

void Ride::follow(Component& body, double seconds) {
    rewind(body);
    error_ = trig::length(error_) < 0.01 ? Point{} : error_ * std::max(1 - errorDecayRate * seconds, 0.0);
    offset_ = lead_ + error_;
    forward(body);
}

} // namespace limner::net
