#include "host/snapshot_sender.hpp"

#include "body_state.hpp"
#include "host/prefetch.hpp"
#include "host/spare_capacity.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

/// A client with more unread bytes than this, apart from one large packet, gets no snapshot until it has caught up.
constexpr std::size_t longestBacklog = 32 << 10;
/// With more players than this, sending a snapshot is spread over several ticks, so that it delays none of them.
constexpr std::size_t largeRoom = 256;

/// Takes whole messages up to `most` bytes, and at least one. A slow link must still see whole packets often, or it
/// would be taken for dead.
std::optional<std::string_view> takeMessages(ReliableChannel& outbox, std::size_t most) {
    if (outbox.unsent() <= most) return outbox.take();
    return outbox.takeWhile([most, taken = std::size_t{0}](std::size_t size) mutable {
        taken += size;
        return taken == size || taken <= most;
    });
}

/// Halves a budget while the link is congested, and raises it slowly otherwise, as TCP does with its window.
std::int32_t adaptBudget(std::int32_t budget, bool isCongested) {
    return std::clamp(isCongested ? budget / 2 : budget + 1024, SnapshotEncoder::smallestBudget,
                      SnapshotEncoder::largestBudget);
}

} // namespace

void SnapshotSender::sendWelcome(RoomMember& member, std::string_view guestKey) {
    packet_.clear();
    encode(Welcome{member.token, static_cast<std::uint32_t>(options_.tickRate), options_.trustsClients,
                   member.outbox.received(), member.identity, guestKey},
           packet_);
    member.link.connection->send(packet_);
}

void SnapshotSender::update(std::uint64_t tick, double now) {
    const std::uint64_t turn = tick % ticksInSnapshot(options_.tickRate);
    if (turn == 0) publish(tick);
    if (turn < turns_) sendSnapshots(turn, now);
}

void SnapshotSender::publish(std::uint64_t tick) {
    messages_.announceAll();
    replicator_.publish(tick, [this](PlayerId id) {
        const RoomMember* member = roster_.find(id);
        return member ? member->team : 0;
    });
    freeSpareCapacity(entities_);
    freeSpareCapacity(packet_);
    turns_ = roster_.members().size() > largeRoom ? ticksInSnapshot(options_.tickRate) : 1;
}

void SnapshotSender::sendSnapshots(std::uint64_t turn, double now) {
    const auto& members = roster_.members();
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (i + 1 < members.size()) {
            const RoomMember& next = *members[i + 1];
            prefetch(next.link.connection, 256);
            prefetch(&next.outbox, sizeof next.outbox);
            prefetch(next.interest.known.data(), 256);
        }
        if (members[i]->id % turns_ == turn && members[i]->role != RoomMember::Role::Companion)
            sendSnapshot(*members[i], now);
    }
    for (std::size_t i = 0; turn == 0 && i < roster_.spectators().size(); ++i)
        sendSnapshot(*roster_.spectators()[i], now);
}

void SnapshotSender::updateInterest(RoomMember& member) const {
    InterestSet& interest = member.interest;
    if (!replicator_.hasComponents() || member.role == RoomMember::Role::Spectator) return;
    std::optional<Aabb> area;
    interest.viewers.clear();
    member.forParty([&](const RoomMember& each) {
        interest.viewers.push_back({each.id, each.team});
        if (each.body) area = area.value_or(Aabb()) | Aabb::around(each.body->center(), options_.sight);
    });
    if (area) interest.area = area;
}

void SnapshotSender::sendSnapshot(RoomMember& member, double now) {
    RoomMember::Link& link = member.link;
    const std::size_t backlog = link.backlog ? *link.backlog : link.connection ? link.connection->backlog() : 0;
    if (backlog == 0) link.largest = 0;
    const bool isCongested = backlog >= longestBacklog / 2;
    // Large writes are charged to the address that reads them, which limits the copying that one address can cause.
    const bool isOverspent =
        link.entityBytes >= SnapshotEncoder::smallestBudget && link.account->socketTime.isOverspent(now);
    link.budget = isOverspent ? SnapshotEncoder::smallestBudget : adaptBudget(link.budget, isCongested);
    if (!member.bot && (!link.connection || backlog > (link.fresh ? 0 : longestBacklog + link.largest))) {
        link.fresh = true;
        return;
    }
    Snapshot snapshot{
        .tick = replicator_.publishedTick(), .confirmed = link.inputs, .fresh = std::exchange(link.fresh, false)};

    updateInterest(member);
    entities_.clear();
    replicator_.encoder().encodeFor(
        member.interest, snapshot.fresh,
        {.own = isOverspent ? link.budget : SnapshotEncoder::largestBudget, .others = link.budget}, entities_);
    if (member.bot) return;

    snapshot.entities = entities_;
    link.entityBytes = entities_.size();
    if (const auto ping = std::exchange(link.ping, std::nullopt))
        snapshot.echo = {*ping, static_cast<std::uint32_t>(roundToInt32((now - link.pingedAt) * 1000))};
    snapshot.received = member.outbox.takeReceipt();
    if (!isCongested) {
        const std::size_t most = 2 * static_cast<std::size_t>(link.budget);
        member.outbox.fill(most, messages_.values());
        snapshot.messages = takeMessages(member.outbox, most);
    }
    snapshot.behind = member.outbox.isBehind();
    if (link.digest != notPredicting) {
        bodies_.clear();
        member.forParty([this](const RoomMember& each) {
            if (!each.steered) return;
            BodyState& state =
                bodies_.emplace_back(Correction{each.interest.body, bodyStateOf(*each.steered)}).bodyState;
            const Point exact = each.ride.exactPlace(*each.steered);
            state.numbers[0] = exact.x;
            state.numbers[1] = exact.y;
        });
        if (digestOf(bodies_) != link.digest) snapshot.corrections = bodies_;
    }
    send(member, snapshot);
    messages_.chargeOutbox(member);
}

void SnapshotSender::sendLastMessages(RoomMember& member) {
    const RoomMember::Link& link = member.link;
    member.outbox.fill(limit::serverPacket / 2, messages_.values());
    if (const auto messages = member.outbox.take())
        send(member, {.tick = replicator_.publishedTick() + 1,
                      .confirmed = link.inputs,
                      .fresh = link.fresh,
                      .messages = messages});
}

void SnapshotSender::send(RoomMember& member, const Snapshot& snapshot) {
    packet_.clear();
    encode(snapshot, packet_);
    member.link.largest = std::max(member.link.largest, packet_.size());
    member.link.connection->send(packet_);
}

} // namespace limner::net
