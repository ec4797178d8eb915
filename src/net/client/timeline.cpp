#include "client/timeline.hpp"

#include "entity_delta.hpp"
#include "packets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner::net {
namespace {

/// A hidden page takes snapshots and shows none.
constexpr std::size_t maxFrames = 24;
/// Fewer snapshots are kept when there are many entities, which bounds their memory.
constexpr std::size_t maxEntitiesInFrames = 4 * limit::entitiesInSight;
/// Seconds for which entities are extrapolated when a snapshot is late. After that they stand still.
constexpr double longestGuess = 0.035;

} // namespace

void EntityView::applyTo(ComponentFields& fields, Shared& shared, bool trustLooks) const {
    if (trustLooks) {
        state.applyTo(fields, shared, changed);
    } else {
        ComponentFields sent = fields;
        state.applyTo(sent, shared, changed);
        fields.hidden = sent.hidden;
        fields.flipX = sent.flipX;
        fields.flipY = sent.flipY;
    }
    const std::int32_t key = state.numbers[field::Key];
    shared.id = key != 0 ? static_cast<std::uint32_t>(key) : static_cast<std::uint32_t>(id);
    fields.x = place.at.x;
    fields.y = place.at.y;
    fields.angle = place.angle;
}

void Timeline::restart(int roomRate, bool sameRoom) {
    roomRate_ = roomRate;
    frames_.clear();
    playout_ = Playout(longestGuess);
    stale_ = stale_ || !sameRoom;
}

Timeline::Result Timeline::add(std::uint64_t tick, std::uint64_t inputs, bool fresh, std::string_view entities) {
    if (frames_.empty() ? !fresh : tick <= frames_.back().tick) return Result::Malformed;
    const EntityList none;
    if (!decodeDelta(entities, fresh ? none : frames_.back().entityList, spare_, limit::entitiesInSight))
        return spare_.size() > limit::entitiesInSight ? Result::TooMany : Result::Malformed;
    frames_.push_back({tick, inputs, std::move(spare_)});
    const std::size_t kept =
        std::min(maxFrames, maxEntitiesInFrames / std::max<std::size_t>(frames_.back().entityList.size(), 1));
    while (frames_.size() > kept) dropFrame();
    return Result::Added;
}

void Timeline::dropFrame() {
    spare_ = std::move(frames_.front().entityList);
    frames_.pop_front();
}

void Timeline::advance(double seconds, RoomState& roomState, Observer& observer) {
    if (std::exchange(stale_, false)) show({}, nullptr, 0, 1, roomState, observer);
    if (frames_.empty()) return;
    playout_.advance(seconds, static_cast<double>(frames_.back().tick) / roomRate_);
    const double moment = std::max(std::floor(playout_.position() * roomRate_ * Input::momentsInTick + 0.5),
                                   static_cast<double>(frames_.front().tick) * Input::momentsInTick);
    moment_ = static_cast<std::int32_t>(static_cast<std::int64_t>(moment));

    const double tick = shownTick_ = moment / Input::momentsInTick;
    while (frames_.size() > 1 && static_cast<double>(frames_[1].tick) <= tick) dropFrame();
    const Frame& from = frames_.front();
    const Frame* to = frames_.size() > 1 ? &frames_[1] : nullptr;
    const double ticks = to ? static_cast<double>(to->tick - from.tick) : ticksInSnapshot(roomRate_);
    show(from, to, (tick - static_cast<double>(from.tick)) / ticks, ticks, roomState, observer);
}

const Entity* Timeline::Frame::find(EntityId id) const {
    const auto found =
        std::partition_point(entityList.begin(), entityList.end(), [id](const Entity& each) { return each.id < id; });
    return found != entityList.end() && found->id == id ? &*found : nullptr;
}

std::optional<Point> Timeline::latestPlace(EntityId id) const {
    const Entity* entity = frames_.empty() ? nullptr : frames_.back().find(id);
    if (!entity) return std::nullopt;
    const Pose pose = Pose::of(entity->state.numbers);
    return DrawnPose::between(pose, pose, 0).at;
}

void Timeline::show(const Frame& from, const Frame* to, double share, double ticks, RoomState& roomState,
                    Observer& observer) {
    const auto poseAfter = [to](const Entity& entity) {
        if (!to) {
            EntityState guess{entity.state.numbers};
            guess.extrapolate();
            return Pose::of(guess.numbers);
        }
        const Entity* next = to->find(entity.id);
        return Pose::of((next ? *next : entity).state.numbers);
    };
    showing_.clear();
    forEachOfBoth(shown_, from.entityList, [&](const Entity* old, const Entity* entity) {
        if (!entity) return observer.hide(old->id);
        const Numbers& numbers = entity->state.numbers;
        if (!old && numbers[field::Key] != 0 && !roomState.player(numbers[field::Owner])) return;
        showing_.push_back(*entity);
        const Pose start = Pose::of(numbers);
        const Pose end = poseAfter(*entity);
        const Point way = DrawnPose::between(start, end, 1).at - DrawnPose::between(start, end, 0).at;
        observer.show({entity->id, entity->state, DrawnPose::between(start, end, share), way * (1 / ticks),
                       old == nullptr, old ? entity->state.differences(old->state) : ~FieldMask{0}});
    });
    std::swap(shown_, showing_);
}

double Timeline::delay() const {
    if (frames_.empty()) return 0;
    // When a snapshot is late, the screen runs a little past the latest one.
    return std::max(static_cast<double>(frames_.back().tick) / roomRate_ - playout_.position(), 0.0);
}

} // namespace limner::net
