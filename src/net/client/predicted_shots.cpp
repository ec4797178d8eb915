#include "client/predicted_shots.hpp"

#include "component_access.hpp"

#include <limner/trig.hpp>
#include <limner/world.hpp>

#include <algorithm>

namespace limner::net {
namespace {

/// Seconds from the room's confirming an input until its shot must be on screen: both jitter buffers at their longest.
constexpr double longestUnconfirmed = 0.45;

} // namespace

// The room's copy may be up to a snapshot's move from where it was, along its way.
bool PredictedShots::Flight::passes(const EntityView& view) const {
    return std::any_of(path.begin(), path.end(), [&](const auto& each) {
        const auto& [place, motion] = each;
        return trig::length(place - view.place.at) <= 3 * trig::length(motion) + 4 && dot(motion, view.speed) >= 0;
    });
}

Component* PredictedShots::launch(std::size_t place, std::uint64_t input, Component& body,
                                  const LaunchOptions& options) {
    if (shots_[place].isFull()) return nullptr;
    const Ref<> from = body;
    Shared what;
    what.kind = options.kind;
    what.owner = shared(body).owner;
    Component& shot = replicas_.make(what);
    if (!from || !replicas_.hasWorld()) return nullptr;
    const Color own = shot.color;
    shots_[place].add(shot, *from, options);
    if (!replicas_.trustsLooks()) shot.color = own;
    flights_.push_back({shot, what.owner, what.kind, input});
    replicas_.seen.add(shot);
    replicas_.noteChange(shot, true);
    return &shot;
}

void PredictedShots::step(std::size_t place, const Ref<>& body, std::span<const MovingSolid> moving) {
    Shots& shots = shots_[place];
    if (shots.empty()) return;
    shots.move(body, moving);
    shots.forEach([this](Component& shot, Point motion) {
        const auto flight = std::find_if(flights_.begin(), flights_.end(),
                                         [&](const Flight& each) { return each.component.get() == &shot; });
        if (flight == flights_.end() || !shot.world()) return;
        flight->path.emplace_back(Point{shot.x, shot.y}, motion);
        if (static_cast<double>(flight->path.size()) * shot.world()->deltaTime() > 1) flight->path.pop_front();
    });
    shots.findHits(replicas_.seen, body.get(),
                   [this](Component& shot, Component& target) { handlers_.call(&Client::onHit, shot, target); });
    shots.destroySpent([this](Component& shot) { handlers_.call(&Client::onVanish, shot); });
}

/// The oldest of that player and kind that has flown the same way, or else just the oldest.
PredictedShots::Flight* PredictedShots::findMatch(const EntityView& view) {
    Flight* oldest = nullptr;
    for (Flight& flight : flights_) {
        const Numbers& numbers = view.state.numbers;
        if (flight.entity != 0 || flight.owner != static_cast<PlayerId>(numbers[field::Owner]) ||
            flight.kind != numbers[field::Kind])
            continue;
        if (flight.passes(view)) return &flight;
        if (!oldest) oldest = &flight;
    }
    return oldest;
}

bool PredictedShots::merge(const EntityView& view) {
    if (Flight* match = view.isNew ? findMatch(view) : nullptr) {
        match->entity = view.id;
        if (match->component) shared(*match->component).id = static_cast<std::uint32_t>(view.id);
        replicas_.adopt(view.id, match->component);
    }
    const auto flight =
        std::find_if(flights_.begin(), flights_.end(), [&](const Flight& each) { return each.entity == view.id; });
    if (flight == flights_.end() || !flight->component) return false;
    if (flight->passes(view)) return true;

    Component& shot = *flight->component;
    shot.life = 0;
    shot.physics = false;
    shot.collide = Collide::No;
    replicas_.glideTo(view.id, view.place.at);
    flights_.erase(flight);
    return false;
}

void PredictedShots::dropRefused(std::uint64_t confirmedInputs, double seconds) {
    for (Flight& flight : flights_) {
        if (flight.entity == 0 && flight.input <= confirmedInputs) flight.waited += seconds;
        if (flight.entity != 0 || flight.waited <= longestUnconfirmed) continue;
        if (flight.component) handlers_.call(&Client::onVanish, *flight.component);
        if (flight.component) flight.component->destroy();
    }
    std::erase_if(flights_, [](const Flight& each) {
        return !each.component && (each.entity != 0 || each.waited > longestUnconfirmed);
    });
}

void PredictedShots::clear() {
    for (const Flight& flight : std::exchange(flights_, {}))
        if (flight.entity == 0 && flight.component) flight.component->destroy();
}

} // namespace limner::net
