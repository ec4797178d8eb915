// The snapshots that a room sends to its clients.
#include "body_state.hpp"
#include "host/host.hpp"
#include "host/prefetch.hpp"
#include "host/spare_capacity.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

/// A client with more than this unread, one large packet aside, is sent no snapshot until it has read it all.
constexpr std::size_t longestBacklog = 32 << 10;
/// To send a snapshot to more players than this at once would hold the next tick up, so they take turns.
constexpr std::size_t largeRoom = 256;

/// Takes whole letters up to `most` bytes, and at least one. A slow link must still see whole packets often, or it
/// would be taken for dead.
std::optional<std::string_view> takeMessages(ReliableChannel& outbox, std::size_t most) {
    if (outbox.unsent() <= most) return outbox.take();
    return outbox.takeWhile([most, taken = std::size_t{0}](std::size_t size) mutable {
        taken += size;
        return taken == size || taken <= most;
    });
}

/// Halves a budget while the link is congested, and raises it slowly otherwise, as TCP does with its window.
std::int32_t adapted(std::int32_t budget, bool isCongested) {
    return std::clamp(isCongested ? budget / 2 : budget + 1024, SnapshotEncoder::smallestBudget,
                      SnapshotEncoder::largestBudget);
}

} // namespace

void Host::publish() {
    for (const auto& member : members_) announce(*member);
    replicator_.publish();
    publishedTick_ = room_.frameNo();
    freeSpareCapacity(entities_);
    freeSpareCapacity(packet_);
    turns_ = members_.size() > largeRoom ? ticksInSnapshot(options_.tickRate) : 1;
}

void Host::sendSnapshots(std::uint64_t turn, double now) {
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (i + 1 < members_.size()) {
            const RoomMember& next = *members_[i + 1];
            prefetch(next.link.connection, 256);
            prefetch(&next.outbox, sizeof next.outbox);
            prefetch(next.interest.known.data(), 256);
        }
        if (members_[i]->id % turns_ == turn) sendSnapshot(*members_[i], now);
    }
}

void Host::sendSnapshot(RoomMember& member, double now) {
    RoomMember::Link& link = member.link;
    const std::size_t backlog = link.connection ? link.connection->backlog() : 0;
    if (backlog == 0) link.largest = 0;
    const bool isCongested = backlog >= longestBacklog / 2;
    // Large writes are charged to the address that reads them, so one cannot have the server copy without end.
    const bool isOverspent =
        link.entityBytes >= SnapshotEncoder::smallestBudget && link.account->socketTime.isOverspent(now);
    link.budget = isOverspent ? SnapshotEncoder::smallestBudget : adapted(link.budget, isCongested);
    if (!member.bot && (!link.connection || backlog > (link.fresh ? 0 : longestBacklog + link.largest))) {
        link.fresh = true;
        return;
    }
    Snapshot snapshot{.tick = publishedTick_, .confirmed = link.inputs, .fresh = std::exchange(link.fresh, false)};

    if (member.body) member.interest.area = Extent::around(member.body->center(), options_.sight);
    entities_.clear();
    replicator_.encoder().encodeFor(
        member.interest, snapshot.fresh,
        {.own = isOverspent ? link.budget : SnapshotEncoder::largestBudget, .others = link.budget}, entities_);
    if (member.bot) return;

    snapshot.entities = entities_;
    link.entityBytes = entities_.size();
    if (const auto ping = std::exchange(link.ping, std::nullopt))
        snapshot.echo = {*ping, static_cast<std::uint32_t>(nearestWhole((now - link.pingedAt) * 1000))};
    snapshot.received = member.outbox.takeReceipt();
    if (!isCongested) {
        const std::size_t most = 2 * static_cast<std::size_t>(link.budget);
        member.outbox.fill(most, values_);
        snapshot.messages = takeMessages(member.outbox, most);
    }
    snapshot.behind = member.outbox.isBehind();
    if (member.steered && link.digest != notPredicting) {
        const Correction correction{member.interest.body, bodyStateOf(*member.steered)};
        if (digestOf(correction) != link.digest) snapshot.correction = correction;
    }
    send(member, snapshot);
    chargeOutbox(member);
}

void Host::sendLastMessages(RoomMember& member) {
    const RoomMember::Link& link = member.link;
    member.outbox.fill(limit::serverPacket / 2, values_);
    if (const auto messages = member.outbox.take())
        send(member, {.tick = publishedTick_ + 1, .confirmed = link.inputs, .fresh = link.fresh, .messages = messages});
}

void Host::send(RoomMember& member, const Snapshot& snapshot) {
    packet_.clear();
    encode(snapshot, packet_);
    member.link.largest = std::max(member.link.largest, packet_.size());
    member.link.connection->send(packet_);
}

} // namespace limner::net
