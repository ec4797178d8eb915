#include "host/rewinder.hpp"

#include "component_access.hpp"
#include "packets.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>

namespace limner::net {
namespace {

/// In pixels. A longer move during a rewind counts as a teleport, and not as a push.
constexpr double longestPush = 64;

std::int32_t momentOf(std::uint64_t tick) {
    return static_cast<std::int32_t>(tick * Input::momentsInTick);
}

bool isPredictedBy(const InterestSet& interest, const ReplicatedEntity& entity) {
    return (entity.isShot || entity.bodyOf != 0) &&
           std::any_of(interest.viewers.begin(), interest.viewers.end(),
                       [&](const Viewer& each) { return each.player == entity.shared->owner; });
}

} // namespace

void Rewound::add(Component& component, const DrawnPose& then) {
    moved_.push_back({component, DrawnPose::of(component), then});
    then.put(component);
}

Rewound::~Rewound() {
    for (const auto& [c, now, then] : moved_) {
        if (!c) continue;
        const Point at{c->x, c->y};
        const Point push = at - then.at;
        const bool teleported = push != Point{} && !ComponentAccess::movedSinceEndMotion(*c, 0);
        const bool placed = teleported || std::max(std::abs(push.x), std::abs(push.y)) > longestPush;
        DrawnPose{placed ? at : now.at + push, c->angle == then.angle ? now.angle : c->angle}.put(*c);
    }
}

const ReplicatedEntity::Past& Rewinder::Between::startOf(const ReplicatedEntity& entity) const {
    return entity.past[from % ReplicatedEntity::remembered];
}

DrawnPose Rewinder::Between::poseOf(const ReplicatedEntity& entity) const {
    return DrawnPose::between(startOf(entity).pose, entity.past[to % ReplicatedEntity::remembered].pose, share);
}

std::int32_t Rewinder::within(std::int32_t moment, double longest) const {
    const std::int32_t now = momentOf(world_.frameNo());
    const std::int32_t least = wrappingSubtract(now, momentOf(replicator_.publishedTick()));
    const std::int32_t most = roundToInt32(longest * world_.internals().tickRate * Input::momentsInTick);
    return wrappingSubtract(now, std::clamp(wrappingSubtract(now, moment), least, std::max(most, least)));
}

// The share is worked out as the client's Timeline does, so that the two agree to the bit.
Rewinder::Between Rewinder::locate(std::int32_t moment) const {
    const int ticks = ticksInSnapshot(world_.internals().tickRate);
    const std::int32_t interval = ticks * Input::momentsInTick;
    const std::int32_t back = std::clamp<std::int32_t>(wrappingSubtract(momentOf(replicator_.publishedTick()), moment),
                                                       0, interval * (ReplicatedEntity::remembered - 1));
    const std::int32_t snapshots = (back + interval - 1) / interval;
    const std::uint64_t latest = replicator_.encoder().number();
    const std::uint64_t from = latest - std::min<std::uint64_t>(snapshots, latest);
    return {from, std::min(from + 1, latest), double(snapshots * interval - back) / Input::momentsInTick / ticks};
}

void Rewinder::rewind(const InterestSet& interest, EntityId body, std::optional<std::int32_t> moment,
                      const std::function<void(const Group<>&)>& judge) {
    if (rewinding_ > 0) return report("rewind() did nothing: it was called from inside another");
    const InProgress rewinding(rewinding_);
    const Between then = locate(moment.value_or(momentOf(replicator_.publishedTick())));
    seen_.clear();
    Rewound rewound;
    for (const InterestSet::Known& known : interest.known) {
        const ReplicatedEntity* entity =
            known.id != body && known.since <= then.from ? replicator_.find(known.id) : nullptr;
        Component* c = entity ? entity->component.get() : nullptr;
        if (!c) continue;
        const bool moves = moment && !isPredictedBy(interest, *entity);
        if (moves ? then.startOf(*entity).hidden : c->hidden) continue;
        seen_.add(*c);
        if (moves) rewound.add(*c, then.poseOf(*entity));
    }
    judge(seen_);
    seen_.clear();
}

void Rewinder::rewindScenery(std::int32_t before, std::int32_t moment, Rewound& rewound,
                             std::vector<MovingSolid>& moving) const {
    if (replicator_.scenery().empty()) return;
    const Between earlier = locate(before);
    const Between later = locate(moment);
    for (const ReplicatedEntity* entity : replicator_.scenery()) {
        Component* c = entity->component.get();
        if (!c || entity->since > later.from || !ComponentAccess::isSharedScenery(*c)) continue;
        const DrawnPose then = later.poseOf(*entity);
        if (then != DrawnPose::of(*c)) rewound.add(*c, then);
        if (entity->since > earlier.from ||
            earlier.startOf(*entity).pose.teleports != later.startOf(*entity).pose.teleports)
            continue;
        if (const DrawnPose from = earlier.poseOf(*entity); from != then)
            moving.push_back({*c, then.at - from.at, then.angle - from.angle});
    }
}

} // namespace limner::net
