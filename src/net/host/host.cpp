#include "host/host.hpp"

#include "world_state.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {

Host::Host(Room& room, const RoomOptions& options) : room_(room), options_(options) {
    options_.tickRate = room.internals().tickRate;
}

RoomMember& Host::join(JoinRequest request, bool isBot) {
    RoomMember& member = roster_.add(std::move(request), isBot);
    if (!isBot) messages_.sendInitialState(member);
    messages_.announce(member);
    const RoomMember* outer = messages_.recordJoinMessages(&member); // Room::join() may add a bot
    room_.join(member);
    messages_.recordJoinMessages(outer);
    bodies_.trackBody(member);
    return member;
}

RoomMember* Host::admit(JoinRequest request, double now) {
    removeLeavers();
    if (request.ticket) roster_.configure(*request.ticket);
    if (RoomMember* surplus = roster_.isFull() ? roster_.findSurplusSeat(request.account) : nullptr) {
        surplus->leaving = true;
        removeLeavers();
    }
    if (roster_.isFull()) return nullptr;
    RoomMember& member = join(std::move(request), false);
    member.steeredAt = now;
    return &member;
}

bool Host::connect(RoomMember& member, ClientConnection& connection, AccountPtr account, std::uint64_t received,
                   std::string_view guestKey, double now) {
    if (!roster_.connect(member, connection, std::move(account), received, now)) return false;
    snapshots_.sendWelcome(member, guestKey);
    return true;
}

void Host::restartAfterReload(RoomMember& member) {
    member.outbox = Outbox(member.account);
    uploads_.restart(member);
    messages_.sendInitialState(member);
    room_.rejoin(member);
    bodies_.trackBody(member);
}

void Host::kick(RoomMember& member, std::string_view reason) {
    if (member.leaving) return;
    roster_.rememberKick(member, reason, advancedAt_.value_or(0));
    if (member.link.connection) snapshots_.sendLastMessages(member);
    roster_.evict(member, CloseCode::Kicked, reason);
}

// By index, since Room::leave() may add bots or kick others.
void Host::removeLeavers() {
    for (std::size_t i = 0; i < roster_.members().size(); ++i) {
        RoomMember& member = *roster_.members()[i];
        if (!member.leaving) continue;
        room_.leave(member);
        bodies_.destroyBody(member);
        if (options_.trustsClients) uploads_.removeAll(member);
        messages_.announce(member); // the final score
        messages_.broadcast({ReliableMessage::Left, member.id});
        roster_.remove(i--);
    }
}

void Host::rewind(const RoomMember& member, const std::function<void(const Group<>&)>& judge) {
    if (!member.moment) return replicator_.rewind(member.interest, std::nullopt, judge);
    const std::uint64_t tick = room_.frameNo();
    const std::int32_t moments =
        wrappingSubtract(static_cast<std::int32_t>(tick * Input::momentsInTick), *member.moment);
    const double ticks = std::min(double(moments) / Input::momentsInTick, longestRewind * options_.tickRate);
    const double beforeSnapshot = ticks - static_cast<double>(tick - snapshots_.publishedTick());
    replicator_.rewind(member.interest, beforeSnapshot / ticksInSnapshot(options_.tickRate), judge);
}

void Host::advance(double now, TickCount& count) {
    const double elapsed = now - advancedAt_.value_or(now);
    advancedAt_ = now;
    const int due = clock_.advance(elapsed, room_.deltaTime());
    if (due == 0) return;
    const auto missed =
        static_cast<std::uint64_t>(std::max(elapsed - TickClock::longestCatchUp, 0.0) * options_.tickRate);
    count.all += due + missed;
    count.late += due + missed - 1;
    for (int i = 0; i < due; ++i) tick(now);
}

void Host::tick(double now) {
    // A relay's members do not change between snapshots, and visiting them would add a twentieth to its cost.
    const bool updatesMembers = !options_.trustsClients || replicator_.hasComponents() ||
                                (room_.frameNo() + 1) % ticksInSnapshot(options_.tickRate) == 0;
    if (updatesMembers) {
        roster_.expire(now);
        bodies_.update(now);
        removeLeavers();
    }
    room_.step([this, updatesMembers](double dt) {
        room_.update(dt);
        if (updatesMembers)
            for (const auto& member : roster_.members()) bodies_.trackBody(*member);
    });
    if (updatesMembers) replicator_.recordTick();
    snapshots_.update(room_.frameNo(), now);
}

} // namespace limner::net
