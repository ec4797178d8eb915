#include "host/host.hpp"

#include "plain_text.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace limner::net {

bool sameSecret(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    int difference = 0;
    for (std::size_t i = 0; i < a.size(); ++i) difference |= a[i] ^ b[i];
    return difference == 0;
}

Host::Host(Room& room, const RoomOptions& options) : room_(room), options_(options), replicator_(room) {
    options_.tickRate = room.internals().tickRate;
}

RoomMember& Host::addMember(JoinRequest request, bool bot) {
    const std::uint32_t source = sourceFor(request.account);
    RoomMember& member = *members_.emplace_back(std::make_unique<RoomMember>(options_.tickRate, request.account));
    member.id = member.interest.player = ++lastId_;
    member.interest.source = source;
    if (member.account) member.seat = member.account->charge(&Account::seats, 1);
    chargeRoom();
    member.identity = std::move(request.identity);
    member.credential = std::move(request.credential);
    member.token = std::move(request.token);
    member.ticket = std::move(request.ticket);
    member.name = plainText(request.name, limit::nameLength);
    if (member.name.empty()) member.name = "Player " + std::to_string(member.id);
    member.bot = bot;
    if (!bot) sendInitialState(member);
    announce(member);
    const RoomMember* outer = std::exchange(joining_, &member); // join() may add a bot
    room_.join(member);
    joining_ = outer;
    followBody(member);
    return member;
}

/// The number that an address has in this room already, or else the lowest that is free.
std::uint32_t Host::sourceFor(const AccountPtr& account) const {
    if (!account || !options_.trustsClients) return 0;
    std::vector<bool> taken(members_.size() + 2);
    for (const auto& member : members_) {
        if (member->account == account) return member->interest.source;
        if (member->interest.source < taken.size()) taken[member->interest.source] = true;
    }
    return static_cast<std::uint32_t>(std::find(taken.begin() + 1, taken.end(), false) - taken.begin());
}

/// A room counts against the address of the player who has been in it longest.
void Host::chargeRoom() {
    const auto first =
        std::find_if(members_.begin(), members_.end(), [](const auto& member) { return member->account; });
    if (first != members_.end()) roomCharge_ = (*first)->account->charge(&Account::rooms, 1);
}

/// Each address is sure of one seat that is kept for a resume. Of the rest, the one kept longest gives way.
void Host::freeSurplusSeat(const AccountPtr& request) {
    std::map<const Account*, int> kept;
    for (const auto& member : members_)
        if (!member->connected && !member->bot && member->account != request) ++kept[member->account.get()];
    RoomMember* oldest = nullptr;
    for (const auto& member : members_) {
        const bool isSurplus = !member->connected && kept[member->account.get()] > 1;
        if (isSurplus && (!oldest || member->droppedAt < oldest->droppedAt)) oldest = member.get();
    }
    if (!oldest) return;
    oldest->leaving = true;
    removeLeavers();
}

RoomMember* Host::admit(JoinRequest request, double now) {
    removeLeavers();
    if (const Ticket* ticket = request.ticket.get()) {
        mode_ = ticket->mode;
        options_.seats = ticket->roomSize;
    }
    if (seated_ >= options_.seats) freeSurplusSeat(request.account);
    if (seated_ >= options_.seats) return nullptr;
    ++seated_;
    RoomMember& member = addMember(std::move(request), false);
    member.steeredAt = now;
    return &member;
}

RoomMember& Host::addBot(std::string_view name) {
    return addMember({name, "", "", "", nullptr, nullptr}, true);
}

void Host::lock(bool locked) {
    locked_ = locked;
    for (const auto& member : members_)
        if (member->ticket) return member->ticket->lockRoom(locked);
}

RoomMember* Host::findByToken(std::string_view token) const {
    for (const auto& member : members_)
        if (!member->bot && !member->leaving && sameSecret(member->token, token)) return member.get();
    return nullptr;
}

const std::string* Host::kickReason(std::string_view token) const {
    for (const Kick& kick : kicks_)
        if (sameSecret(kick.token, token)) return &kick.reason;
    return nullptr;
}

RoomMember* Host::member(PlayerId id) const {
    const auto found =
        std::partition_point(members_.begin(), members_.end(), [id](const auto& g) { return g->id < id; });
    return found != members_.end() && (*found)->id == id ? found->get() : nullptr;
}

bool Host::connect(RoomMember& member, ClientConnection& connection, AccountPtr account, std::uint64_t received,
                   std::string_view guestKey, double now) {
    if (!member.outbox.resume(received)) return false;
    if (ClientConnection* old = member.link.connection)
        hangUp(*old, CloseCode::Replaced, "this player has resumed on another connection");
    member.link = {.connection = &connection, .account = std::move(account)};
    member.outbox.markCatchUp();
    member.connected = true;
    member.controls = {.aim = member.controls.aim};
    member.droppedAt = now;
    packet_.clear();
    encode(Welcome{member.token, static_cast<std::uint32_t>(options_.tickRate), options_.trustsClients,
                   member.outbox.received(), member.identity, guestKey},
           packet_);
    connection.send(packet_);
    return true;
}

void Host::removeOwnedEntities(RoomMember& member) {
    replicator_.removeAllOf(member.uploadPlayout);
    member.ownedEntities.clear();
}

void Host::restartAfterReload(RoomMember& member) {
    member.outbox = Outbox(member.account);
    removeOwnedEntities(member);
    member.uploadClock = 0;
    member.uploadPlayout = Playout();
    sendInitialState(member);
    room_.rejoin(member);
    followBody(member);
}

void Host::disconnect(RoomMember& member, bool left, double now) {
    member.link = {};
    member.connected = false;
    member.droppedAt = now;
    member.leaving = member.leaving || left || !member.welcomed;
}

void Host::evict(RoomMember& member, CloseCode code, std::string_view reason) {
    if (member.leaving) return;
    member.leaving = true;
    member.closeReason = {code, std::string(reason)};
    if (code == CloseCode::Kicked) {
        if (!member.token.empty()) kicks_.push_back({member.token, std::string(reason), advancedAt_.value_or(0)});
        if (member.link.connection) sendLastMessages(member);
    }
    if (ClientConnection* connection = std::exchange(member.link.connection, nullptr))
        hangUp(*connection, code, reason);
    member.outbox = Outbox(nullptr); // at once, since its address may need the memory for its other players
}

// By index, since leave() may add bots or kick others.
void Host::removeLeavers() {
    for (std::size_t i = 0; i < members_.size(); ++i) {
        RoomMember& member = *members_[i];
        if (!member.leaving) continue;
        room_.leave(member);
        followBody(member);
        replicator_.release(member.interest.body, member.id);
        if (member.body) member.body->destroy();
        if (options_.trustsClients) replicator_.removeAllOf(member.uploadPlayout);
        if (!member.bot) --seated_;
        // Seats that are still held lead to a new room.
        if (seated_ == 0 && locked_) lock(false);
        announce(member); // its last score
        broadcast({ReliableMessage::Left, member.id});
        members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(i--));
        chargeRoom();
    }
}

/// The game gives a player a body by writing the field.
void Host::followBody(RoomMember& member) {
    if (member.body.get() == member.steered.get()) return;
    replicator_.release(member.interest.body, member.id);
    member.steered = member.body;
    member.interest.body = member.body ? replicator_.share(*member.body) : 0;
    RoomMember* former = this->member(
        replicator_.assignBody(member.interest.body, member.id, member.bot ? nullptr : &member.inputPlayout));
    if (!former || former == &member) return;
    if (former->body.get() == member.body.get()) former->body = {};
    former->steered = {};
    former->interest.body = 0;
}

void Host::steer(RoomMember& member, const Controls& controls) {
    member.controls = controls;
    followBody(member);
    if (!member.body) return;
    const Ref<> steered = member.body;
    Component& body = *steered;
    if (room_.internals().bodies.stepAlone(body, [&] { room_.steer(member, body, controls); })) steered->destroy();
    replicator_.recordStep(member.interest.body, member.inputClock);
}

void Host::rewind(const RoomMember& member, const std::function<void(const Group<>&)>& judge) {
    if (!member.moment) return replicator_.rewind(member.interest, std::nullopt, judge);
    const std::uint64_t tick = room_.frameNo();
    const std::int32_t moments =
        wrappingSubtract(static_cast<std::int32_t>(tick * Input::momentsInTick), *member.moment);
    const double ticks = std::min(double(moments) / Input::momentsInTick, longestRewind * options_.tickRate);
    const double beforeSnapshot = ticks - static_cast<double>(tick - publishedTick_);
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

/// Steers for a client that is silent or very slow, which could otherwise hang in the air.
void Host::idle(RoomMember& member, double now) {
    member.stepsOwed += 0.5;
    if (now - member.steeredAt <= RoomMember::longestBurst &&
        member.stepsOwed <= RoomMember::longestBurst * options_.tickRate)
        return;
    member.stepsOwed = std::max(member.stepsOwed - 1, 0.0);
    steer(member, {.aim = member.controls.aim});
}

void Host::updateMembers(double now) {
    std::erase_if(kicks_, [now](const Kick& kick) { return now - kick.time > resumeTime; });
    const double seconds = static_cast<double>(room_.frameNo() + 1 - updatedTick_) * room_.deltaTime();
    updatedTick_ = room_.frameNo() + 1;
    updatedAt_ = now;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        RoomMember& member = *members_[i];
        followBody(member);
        if (member.bot) continue;
        if (member.inputClock > 0) member.inputPlayout.advance(seconds, member.inputClock);
        if (member.uploadClock > 0) member.uploadPlayout.advance(seconds, member.uploadClock);
        if (!member.link.connection && now - member.droppedAt > resumeTime) member.leaving = true;
        if (!member.leaving) idle(member, now);
    }
    removeLeavers();
}

void Host::tick(double now) {
    // In a relay nothing happens to them between snapshots, and only to reach them is a twentieth of its cost.
    const bool updatesMembers = !options_.trustsClients || replicator_.hasComponents() ||
                                (room_.frameNo() + 1) % ticksInSnapshot(options_.tickRate) == 0;
    if (updatesMembers) updateMembers(now);
    room_.step([this, updatesMembers](double dt) {
        room_.update(dt);
        if (updatesMembers)
            for (const auto& member : members_) followBody(*member);
    });
    if (updatesMembers) replicator_.recordTick();
    const std::uint64_t turn = room_.frameNo() % ticksInSnapshot(options_.tickRate);
    if (turn == 0) publish();
    if (turn < turns_) sendSnapshots(turn, now);
}

} // namespace limner::net
