#include "host/host.hpp"

#include "world_state.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

thread_local Host* runningHost = nullptr;

/// Whether a client that closes with this code will not resume.
bool isLeaving(CloseCode code) {
    return code == CloseCode::Leaving || code == CloseCode::Broken || code == CloseCode::WrongData ||
           code == CloseCode::BadText || code == CloseCode::TooBig;
}

} // namespace

Host::Running::Running(Host& host) : outer_(std::exchange(runningHost, &host)) {}

Host::Running::~Running() {
    runningHost = outer_;
}

Host* Host::Running::host() {
    return runningHost;
}

Host::Host(Room& room, const RoomOptions& options) : room_(room), options_(options) {
    options_.tickRate = room.internals().tickRate;
    updates_.addCompanion = [this](RoomMember& leader, std::size_t place, std::string_view name, double now) {
        addCompanion(leader, place, name, now);
    };
}

void Host::fail(std::string_view cause) {
    if (failure_.empty()) failure_ = cause;
}

void Host::startRecording(std::string_view game, std::string name) {
    if (!options_.records) return;
    recordingName = std::move(name);
    recorder_ =
        std::make_unique<MatchRecorder>(MatchHeader{std::string(game), recordingName, options_.seed.value_or(0)});
}

void Host::record(const RoomMember& member, MatchEvent event, double now) {
    event.player = member.id;
    if (recorder_ && member.role != RoomMember::Role::Spectator) recorder_->note(event, now);
}

RoomMember& Host::join(RoomMember& member) {
    if (member.hasLink()) messages_.sendInitialState(member);
    messages_.announce(member);
    const RoomMember* outer = messages_.recordJoinMessages(&member); // Room::join() may add a bot
    room_.join(member);
    messages_.recordJoinMessages(outer);
    bodies_.trackBody(member);
    return member;
}

RoomMember* Host::admit(JoinRequest request, double now) {
    if (recorder_) recorder_->noteAdmission(request, now);
    removeLeavers();
    if (request.ticket) roster_.configure(*request.ticket);
    if (RoomMember* surplus = roster_.isFull() ? roster_.findSurplusSeat(request.account) : nullptr) {
        surplus->leaving = true;
        removeLeavers();
    }
    if (roster_.isFull()) return nullptr;
    RoomMember& member = join(roster_.add(std::move(request), RoomMember::Role::Client));
    member.steeredAt = now;
    return &member;
}

void Host::addCompanion(RoomMember& leader, std::size_t place, std::string_view name, double now) {
    RoomMember*& companion = leader.companions[place - 1];
    if (companion) return messages_.sendCompanion(leader, place);
    const char* refusal = roster_.isLocked()                     ? "the room is locked"
                          : roster_.isFull()                     ? "the room is full"
                          : !leader.account->seats.hasRoomFor(1) ? "the server has no more seats for this address"
                          : !leader.chatLines.spend(1, now)      ? "a client may add two players a second"
                                                                 : nullptr;
    if (refusal) {
        messages_.sendNotice(leader, std::string("addPlayer() did nothing: ") + refusal);
        return messages_.sendCompanion(leader, place);
    }
    companion = &roster_.add({.name = name, .identity = leader.identity, .account = leader.account},
                             RoomMember::Role::Companion);
    companion->leader = &leader;
    companion->steeredAt = now;
    join(*companion);
    messages_.sendCompanion(leader, place);
}

RoomMember* Host::addSpectator(const AccountPtr& account, std::string token) {
    RoomMember* spectator = roster_.addSpectator(account);
    if (!spectator) return nullptr;
    spectator->token = std::move(token);
    messages_.sendInitialState(*spectator);
    return spectator;
}

bool Host::connect(RoomMember& member, ClientConnection& connection, AccountPtr account, std::uint64_t received,
                   std::string_view guestKey, double now) {
    record(member, {.kind = MatchEvent::Kind::Connect, .number = received}, now);
    if (!roster_.connect(member, connection, std::move(account), received, now)) return false;
    snapshots_.sendWelcome(member, guestKey);
    if (member.role != RoomMember::Role::Spectator) passOnFromDropped();
    return true;
}

void Host::restartAfterReload(RoomMember& member, double now) {
    record(member, {MatchEvent::Kind::Reload}, now);
    uploads_.restart(member);
    member.outbox = Outbox(member.account);
    messages_.sendInitialState(member);
    member.forParty([this](RoomMember& each) {
        room_.rejoin(each);
        bodies_.trackBody(each);
    });
}

void Host::receive(RoomMember& member, std::string_view packet, double now) {
    record(member, {.kind = MatchEvent::Kind::Packet, .text = packet}, now);
    updates_.receive(member, packet, now);
}

void Host::disconnect(RoomMember& member, CloseCode code, double now) {
    record(member, {.kind = MatchEvent::Kind::Disconnect, .number = static_cast<std::uint64_t>(code)}, now);
    // A browser may close an unloading page's socket before the page can. That page may be reloading.
    if (code == CloseCode::GoingAway) uploads_.removeAll(member);
    Roster::disconnect(member, isLeaving(code), now);
    passOnFromDropped();
}

// A dropped player keeps what passes on for as long as there is nobody to take it.
void Host::passOnFromDropped() {
    if (!options_.trustsClients || !roster_.nextConnected()) return;
    for (const auto& member : roster_.members())
        if (!member->connected) inheritance_.bequeath(*member);
}

void Host::kick(RoomMember& member, std::string_view reason) {
    if (member.leaving) return;
    roster_.rememberKick(member, reason, tickedAt_);
    if (member.link.connection) snapshots_.sendLastMessages(member);
    roster_.evict(member, CloseCode::Kicked, reason);
}

void Host::dismissPlayers(double now) {
    if (recorder_) recorder_->note({MatchEvent::Kind::Dismiss}, now);
    for (const auto* members : {&roster_.members(), &roster_.spectators()})
        for (const auto& member : *members)
            if (!member->bot) roster_.evict(*member, CloseCode::GoingAway, stoppingReason);
}

bool Host::isOver() const {
    constexpr double longestCall = 30;
    if (roster_.seated() > 0 || storage_.isWaiting() || hasFreshAnswer_) return false;
    return unfinishedCalls == 0 || tickedAt_ > occupiedAt_ + longestCall;
}

void Host::answer(std::uint64_t serial, StorageResult result, double now) {
    if (recorder_) {
        std::string bytes;
        encodeStorage(result, bytes);
        recorder_->note({MatchEvent::Kind::Answer, 0, serial, bytes}, now);
    }
    hasFreshAnswer_ = true;
    storage_.answer(serial, std::move(result));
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
        for (std::size_t n = 0; member.leader && n < member.leader->companions.size(); ++n)
            if (member.leader->companions[n] == &member) messages_.sendCompanion(*member.leader, n + 1);
        messages_.broadcast({ReliableMessage::Left, member.id});
        roster_.remove(i--);
    }
    roster_.removeLeavingSpectators();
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
    runTicks(due, now);
}

void Host::runTicks(int ticks, double now) {
    tickedAt_ = now;
    if (roster_.seated() > 0) occupiedAt_ = now;
    hasFreshAnswer_ = false;
    if (recorder_) recorder_->noteBacklogs(roster_, now);
    for (int i = 0; i < ticks && failure_.empty(); ++i) tick(now);
    if (recorder_) recorder_->note({MatchEvent::Kind::Ticks, static_cast<PlayerId>(ticks), matchHash(room_)}, now);
}

void Host::tick(double now) {
    // A relay's members do not change between snapshots, and visiting them would add a twentieth to its cost.
    const bool updatesMembers = !options_.trustsClients || replicator_.hasComponents() ||
                                (room_.frameNo() + 1) % ticksInSnapshot(options_.tickRate) == 0;
    if (updatesMembers) {
        roster_.expire(now);
        bodies_.update(now);
        removeLeavers();
        inheritance_.update(now);
    }
    room_.step([this, updatesMembers](double dt) {
        room_.update(dt);
        if (updatesMembers)
            for (const auto& member : roster_.members()) bodies_.trackBody(*member);
    });
    if (replicator_.hasComponents()) {
        replicator_.recordTick();
        bodies_.followRides();
    }
    snapshots_.update(room_.frameNo(), now);
}

} // namespace limner::net
