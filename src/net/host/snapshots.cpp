// The snapshots that a room sends to its clients.
#include "host/host.hpp"
#include "host/prefetch.hpp"
#include "host/spare_capacity.hpp"
#include "motion.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

/// A client with more than this unread, one large packet aside, is sent no snapshot until it has read it all.
constexpr std::size_t longestBacklog = 32 << 10;
/// To send a snapshot to more players than this at once would hold the next tick up, so they take turns.
constexpr std::size_t crowd = 256;

/// Takes whole letters up to `most` bytes, and at least one. A slow link must still see whole packets often, or it
/// would be taken for dead.
std::optional<std::string_view> takeLetters(Mailbox& mail, std::size_t most) {
    if (mail.unsent() <= most) return mail.take();
    return mail.takeWhile([most, taken = std::size_t{0}](std::size_t size) mutable {
        taken += size;
        return taken == size || taken <= most;
    });
}

/// Halves a budget while the link is congested, and raises it slowly otherwise, as TCP does with its window.
std::int32_t adapted(std::int32_t budget, bool isCongested) {
    return std::clamp(isCongested ? budget / 2 : budget + 1024, Bulletin::smallestBudget, Bulletin::largestBudget);
}

} // namespace

void Host::publish() {
    for (const auto& guest : guests_) announce(*guest);
    troupe_.publish();
    publishedTick_ = room_.frameNo();
    freeSpareCapacity(actors_);
    freeSpareCapacity(packet_);
    turns_ = guests_.size() > crowd ? ticksInSnapshot(options_.tickRate) : 1;
}

void Host::sendSnapshots(std::uint64_t turn, double now) {
    for (std::size_t i = 0; i < guests_.size(); ++i) {
        if (i + 1 < guests_.size()) {
            const Guest& next = *guests_[i + 1];
            prefetch(next.visit.line, 256);
            prefetch(&next.mail, sizeof next.mail);
            prefetch(next.outlook.known.data(), 256);
        }
        if (guests_[i]->id % turns_ == turn) sendSnapshot(*guests_[i], now);
    }
}

void Host::sendSnapshot(Guest& guest, double now) {
    Guest::Visit& visit = guest.visit;
    const std::size_t backlog = visit.line ? visit.line->backlog() : 0;
    if (backlog == 0) visit.largest = 0;
    const bool isCongested = backlog >= longestBacklog / 2;
    // Large writes are charged to the address that reads them, so one cannot have the server copy without end.
    const bool isOverspent = visit.actorBytes >= Bulletin::smallestBudget && visit.account->socketTime.isOverspent(now);
    visit.budget = isOverspent ? Bulletin::smallestBudget : adapted(visit.budget, isCongested);
    if (!guest.bot && (!visit.line || backlog > (visit.fresh ? 0 : longestBacklog + visit.largest))) {
        visit.fresh = true;
        return;
    }
    Snapshot snapshot{.tick = publishedTick_, .confirmed = visit.inputs, .fresh = std::exchange(visit.fresh, false)};

    if (guest.body) guest.outlook.area = Extent::around(guest.body->center(), options_.sight);
    actors_.clear();
    troupe_.bulletin().show(guest.outlook, snapshot.fresh,
                            {.own = isOverspent ? visit.budget : Bulletin::largestBudget, .others = visit.budget},
                            actors_);
    if (guest.bot) return;

    snapshot.actors = actors_;
    visit.actorBytes = actors_.size();
    if (const auto ping = std::exchange(visit.ping, std::nullopt))
        snapshot.echo = {*ping, static_cast<std::uint32_t>(nearestWhole((now - visit.pingedAt) * 1000))};
    snapshot.received = guest.mail.takeReceipt();
    if (!isCongested) {
        const std::size_t most = 2 * static_cast<std::size_t>(visit.budget);
        guest.mail.fill(most, values_);
        snapshot.letters = takeLetters(guest.mail, most);
    }
    snapshot.behind = guest.mail.isBehind();
    if (guest.steered && visit.digest != notPredicting) {
        const Verdict verdict{guest.outlook.body, motionOf(*guest.steered)};
        if (digestOf(verdict) != visit.digest) snapshot.verdict = verdict;
    }
    send(guest, snapshot);
    chargeMail(guest);
}

void Host::sendLastLetters(Guest& guest) {
    const Guest::Visit& visit = guest.visit;
    guest.mail.fill(most::serverPacket / 2, values_);
    if (const auto letters = guest.mail.take())
        send(guest, {.tick = publishedTick_ + 1, .confirmed = visit.inputs, .fresh = visit.fresh, .letters = letters});
}

void Host::send(Guest& guest, const Snapshot& snapshot) {
    packet_.clear();
    encode(snapshot, packet_);
    guest.visit.largest = std::max(guest.visit.largest, packet_.size());
    guest.visit.line->send(packet_);
}

} // namespace limner::net
