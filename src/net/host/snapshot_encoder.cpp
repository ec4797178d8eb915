#include "host/snapshot_encoder.hpp"

#include "host/spare_capacity.hpp"
#include "protocol.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace limner::net {
namespace {

/// Pixels past the edge of sight that an entity must go before it is dropped, so that one on the edge does not flicker.
constexpr double hysteresis = 64;
constexpr Aabb everything{-1e12, -1e12, 1e12, 1e12};

// These keep a snapshot within what a client accepts. The first two are divided among the clients' addresses.
constexpr std::int32_t maxClientEntities = 16'384;
constexpr std::int32_t maxClientBytes = 256 << 10;
constexpr std::int32_t maxRoomEntities = limit::entitiesInSight - maxClientEntities - 1; // and the player's body
constexpr std::int32_t maxRoomBytes = 1 << 20;

/// A box round all that the entity may draw.
Aabb reachOf(const EntityState& state) {
    if (state.has(EntityState::everywhereFlag | EntityState::offeredFlag)) return everything;
    const auto pixels = [&](field::Index index) { return state.numbers[index] / EntityState::perPixel; };
    const Rect box{pixels(field::X), pixels(field::Y), pixels(field::Width), pixels(field::Height)};
    const double reach = (std::abs(box.width) + std::abs(box.height)) / 2;
    return Aabb::around(box.center(), {reach, reach});
}

bool isFor(const SnapshotEncoder::Routing& routing, const InterestSet& interest) {
    if (!routing.hiddenPartOf) return routing.author != interest.player;
    return std::any_of(interest.viewers.begin(), interest.viewers.end(),
                       [&readers = routing.readers](const Viewer& each) {
                           return each.player == readers.player || (each.team != 0 && each.team == readers.team);
                       });
}

} // namespace

SnapshotEncoder::Box::Box(const Aabb& extent)
    : left(static_cast<float>(extent.left)), top(static_cast<float>(extent.top)),
      right(static_cast<float>(extent.right)), bottom(static_cast<float>(extent.bottom)) {}

void SnapshotEncoder::begin() {
    ++number_;
    if (items_.capacity() > 4 * items_.size() + 256) grid_ = SpatialGrid();
    [](auto&... buffers) { (freeSpareCapacity(buffers), ...); }(items_, boxes_, bytes_, places_, known_);
    isSource_.assign(1, 1);
    clientSources_ = 0;
    clientChangeBytes_ = 0;
    items_.clear();
    boxes_.clear();
    bytes_.clear();
    gridded_ = false;
}

void SnapshotEncoder::add(EntityId id, const EntityState* before, const EntityState& now, const Routing& routing) {
    const std::uint32_t source = routing.source;
    if (source >= isSource_.size()) isSource_.resize(source + 1);
    clientSources_ += 1 - std::exchange(isSource_[source], 1);
    const auto first = static_cast<std::uint32_t>(bytes_.size());
    if (before) encodeChange(*before, now, bytes_);
    items_.push_back({id, routing, {first, static_cast<std::uint32_t>(bytes_.size() - first)}, &now});
    boxes_.emplace_back(reachOf(routing.hiddenPartOf ? *routing.hiddenPartOf : now));
    if (source != 0) clientChangeBytes_ += items_.back().change.size;
}

std::string_view SnapshotEncoder::wholeOf(Item& item) {
    if (item.whole.size == 0) {
        item.whole.first = static_cast<std::uint32_t>(bytes_.size());
        encodeChange({}, *item.state, bytes_);
        item.whole.size = static_cast<std::uint32_t>(bytes_.size() - item.whole.first);
    }
    return bytesOf(item.whole);
}

// Shots are many and alike, so one is sent as a change from the shot before it.
std::size_t SnapshotEncoder::writeArrival(DeltaWriter& writer, Item& item, const Item* previous) {
    if (!previous || !previous->state->has(EntityState::shotFlag) || !item.state->has(EntityState::shotFlag)) {
        writer.added(item.id, wholeOf(item));
        return item.whole.size;
    }
    if (std::exchange(item.other, previous) != previous) {
        item.likeOther.first = static_cast<std::uint32_t>(bytes_.size());
        encodeChange(*previous->state, *item.state, bytes_);
        item.likeOther.size = static_cast<std::uint32_t>(bytes_.size() - item.likeOther.first);
    }
    writer.added(item.id, bytesOf(item.likeOther), true);
    return item.likeOther.size;
}

/// Lists in places_, in order, the entities that touch an area, and the player's own body. Returns their count.
std::size_t SnapshotEncoder::findNear(const InterestSet& interest, const Aabb& area) {
    // The body is shown a little late, so after a teleport it may be outside the player's area.
    const auto after =
        std::partition_point(items_.begin(), items_.end(), [&](const Item& item) { return item.id <= interest.body; });
    const std::size_t body =
        after != items_.begin() && after[-1].id == interest.body ? after - 1 - items_.begin() : items_.size();
    std::size_t count = 0;

    // Testing a box directly is about 32 times cheaper than finding one in the grid and sorting it.
    if (items_.size() <= 32 * (interest.known.size() + 4)) {
        const Box wanted(area);
        for (std::uint32_t place = 0; place < boxes_.size(); ++place) {
            places_[count] = place;
            count += boxes_[place].touches(wanted) | (place == body);
        }
        return count;
    }
    if (!std::exchange(gridded_, true)) {
        grid_.reset(512, items_.size());
        for (std::uint32_t place = 0; place < items_.size(); ++place)
            grid_.set(place, {boxes_[place].left, boxes_[place].top, boxes_[place].right, boxes_[place].bottom});
    }
    if (body < items_.size()) places_[count++] = static_cast<std::uint32_t>(body);
    grid_.forTouching(area, [&](std::uint32_t place) {
        if (place != body) places_[count++] = place;
    });
    std::sort(places_.begin(), places_.begin() + static_cast<std::ptrdiff_t>(count));
    return count;
}

/// False if all the known entities are sure to fit, as they nearly always are.
bool SnapshotEncoder::divideShares(const InterestSet& interest, bool fresh, Budgets budgets) {
    const std::int32_t sources = std::max(clientSources_, 1);
    const auto shareWithin = [&](std::int32_t budget) {
        const auto bytes = [&](std::int32_t most) { return std::min(most, maxClientBytes / sources); };
        // A fresh snapshot has each known entity in full. With a small budget they would flicker on a slow link.
        return Share{maxClientEntities / sources, bytes(fresh ? largestBudget : budget), bytes(budget)};
    };
    shares_.assign(isSource_.size(), shareWithin(budgets.others));
    if (interest.source < shares_.size()) shares_[interest.source] = shareWithin(budgets.own);
    shares_[0] = {maxRoomEntities, maxRoomBytes, maxRoomBytes};

    const Share least = shareWithin(std::min(budgets.own, budgets.others));
    return fresh || std::ssize(items_) > least.entities || clientChangeBytes_ >= least.changeBytes ||
           std::ssize(bytes_) >= maxRoomBytes;
}

void SnapshotEncoder::encodeFor(InterestSet& interest, bool fresh, Budgets budgets, std::string& bytes) {
    places_.resize(items_.size() + 1);
    known_.resize(items_.size());
    const bool mayOverflow = divideShares(interest, fresh, budgets);
    const Aabb area = interest.area.value_or(everything);
    const Box sight(area);
    const std::size_t near = findNear(interest, area.expanded(hysteresis));

    DeltaWriter writer(bytes);
    const InterestSet::Known* old = interest.known.data();
    const InterestSet::Known* const end = old + interest.known.size();
    const auto dropBefore = [&](EntityId id) {
        for (; old != end && old->id < id; ++old)
            if (!fresh) writer.removed(old->id);
    };
    auto now = known_.begin();
    const Item* previous = nullptr;
    for (const std::uint32_t place : std::span(places_).first(near)) {
        Item& item = items_[place];
        if (!isFor(item.routing, interest)) continue;
        dropBefore(item.id);
        const bool isKnown = old != end && old->id == item.id;
        if (isKnown && !mayOverflow) {
            writer.kept(item.id, bytesOf(item.change));
            *now++ = *old++;
            previous = &item;
            continue;
        }
        Share& share = shares_[item.routing.source];
        const bool isBody = item.id == interest.body;
        if (share.entities <= 0 && !isBody) continue;
        if (isKnown) {
            if (share.changeBytes <= 0 && (fresh || item.change.size > 0) && !isBody) continue;
            const std::string_view change = fresh ? wholeOf(item) : bytesOf(item.change);
            fresh ? writer.added(item.id, change) : writer.kept(item.id, change);
            share.changeBytes -= static_cast<std::int32_t>(change.size());
            *now++ = *old++;
        } else {
            const bool arrives = boxes_[place].touches(sight) && share.arrivalBytes > 0 && share.changeBytes > 0;
            if (!arrives && !isBody) continue;
            share.arrivalBytes -= static_cast<std::int32_t>(writeArrival(writer, item, previous));
            *now++ = {item.id, number_};
        }
        --share.entities;
        previous = &item;
    }
    dropBefore(~EntityId{0});
    interest.known.assign(known_.begin(), now);
    freeSpareCapacity(interest.known);
}

} // namespace limner::net
