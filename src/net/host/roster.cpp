#include "host/roster.hpp"

#include "plain_text.hpp"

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

RoomMember* Roster::find(PlayerId id) const {
    const auto found =
        std::partition_point(members_.begin(), members_.end(), [id](const auto& each) { return each->id < id; });
    return found != members_.end() && (*found)->id == id ? found->get() : nullptr;
}

RoomMember* Roster::findByToken(std::string_view token) const {
    for (const auto& member : members_)
        if (member->hasLink() && !member->leaving && sameSecret(member->token, token)) return member.get();
    return nullptr;
}

RoomMember* Roster::nextConnected(PlayerId after) const {
    for (const auto& member : members_)
        if (member->id > after && member->link.connection && !member->leaving) return member.get();
    return nullptr;
}

void Roster::configure(const Ticket& ticket) {
    mode_ = ticket.mode;
    seats_ = ticket.roomSize;
}

void Roster::lock(bool locked) {
    locked_ = locked;
    tellMatchmaker();
}

// It counts tickets, which companions do not have.
void Roster::tellMatchmaker() const {
    for (const auto& member : members_)
        if (member->ticket) return member->ticket->lockRoom(locked_ || (companions_ > 0 && isFull()));
}

// Each address is guaranteed one seat that is kept for a resume. Of its others, the oldest is given up first.
RoomMember* Roster::findSurplusSeat(const AccountPtr& newcomer) const {
    std::map<const Account*, int> kept;
    for (const auto& member : members_)
        if (!member->connected && member->hasLink() && member->account != newcomer) ++kept[member->account.get()];
    RoomMember* oldest = nullptr;
    for (const auto& member : members_) {
        const bool isSurplus = !member->connected && member->hasLink() && kept[member->account.get()] > 1;
        if (isSurplus && (!oldest || member->droppedAt < oldest->droppedAt)) oldest = member.get();
    }
    return oldest;
}

RoomMember& Roster::add(JoinRequest request, RoomMember::Role role) {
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
    member.isNamed = request.isNamed;
    member.role = role;
    member.bot = role == RoomMember::Role::Bot;
    if (!member.bot) ++seated_;
    if (role == RoomMember::Role::Companion) ++companions_;
    if (companions_ > 0) tellMatchmaker();
    return member;
}

void Roster::remove(std::size_t index) {
    RoomMember& member = *members_[index];
    const bool hadCompanions = companions_ > 0;
    if (!member.bot) --seated_;
    if (member.role == RoomMember::Role::Companion) --companions_;
    if (hadCompanions) tellMatchmaker();
    if (member.leader)
        std::replace(member.leader->companions.begin(), member.leader->companions.end(), &member,
                     static_cast<RoomMember*>(nullptr));
    member.forParty([](RoomMember& each) {
        each.leaving = true;
        each.leader = nullptr;
    });
    // Players who still hold a ticket for an empty room start a new match in it.
    if (seated_ == 0 && locked_) lock(false);
    members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(index));
    chargeRoom();
}

// Their ids are apart from the players', so that a replay numbers its players as the match did.
RoomMember* Roster::addSpectator(const AccountPtr& account) {
    removeLeavingSpectators();
    if (std::ssize(spectators_) >= spectatorSeats) return nullptr;
    RoomMember& member = *spectators_.emplace_back(std::make_unique<RoomMember>(options_.tickRate, account));
    member.id = member.interest.player = ~PlayerId{0};
    member.role = RoomMember::Role::Spectator;
    member.seat = account->charge(&Account::seats, 1);
    return &member;
}

void Roster::removeLeavingSpectators() {
    std::erase_if(spectators_, [](const auto& spectator) { return spectator->leaving; });
}

/// The number that an address already has in this room, or else the lowest unused number.
std::uint32_t Roster::sourceFor(const AccountPtr& account) const {
    if (!account || !options_.trustsClients) return 0;
    std::vector<bool> taken(members_.size() + 2);
    for (const auto& member : members_) {
        if (member->account == account) return member->interest.source;
        if (member->interest.source < taken.size()) taken[member->interest.source] = true;
    }
    return static_cast<std::uint32_t>(std::find(taken.begin() + 1, taken.end(), false) - taken.begin());
}

/// A room counts against the address of the player who has been in it longest.
void Roster::chargeRoom() {
    const auto first =
        std::find_if(members_.begin(), members_.end(), [](const auto& member) { return member->account; });
    if (first != members_.end()) roomCharge_ = (*first)->account->charge(&Account::rooms, 1);
}

bool Roster::connect(RoomMember& member, ClientConnection& connection, AccountPtr account, std::uint64_t received,
                     double now) const {
    if (!member.outbox.resume(received)) return false;
    if (ClientConnection* old = member.link.connection)
        closeConnection(*old, CloseCode::Replaced, "this player has resumed on another connection");
    member.link = {.connection = &connection, .account = std::move(account)};
    member.outbox.markCatchUp();
    member.forParty([](RoomMember& each) {
        each.connected = true;
        each.controls = {.aim = each.controls.aim};
        each.sceneryMoment.reset();
    });
    member.droppedAt = now;
    return true;
}

void Roster::disconnect(RoomMember& member, bool left, double now) {
    member.link = {};
    member.forParty([](RoomMember& each) { each.connected = false; });
    member.droppedAt = now;
    member.leaving = member.leaving || left || !member.welcomed || member.role == RoomMember::Role::Spectator;
}

void Roster::disconnectFlooder(RoomMember& member, std::string_view reason, double now) const {
    closeConnection(*member.link.connection, CloseCode::Flood, reason);
    disconnect(member, false, now);
}

void Roster::evict(RoomMember& member, CloseCode code, std::string_view reason) const {
    if (member.leaving) return;
    member.leaving = true;
    member.closeReason = {code, std::string(reason)};
    if (ClientConnection* connection = std::exchange(member.link.connection, nullptr))
        closeConnection(*connection, code, reason);
    member.outbox = Outbox(nullptr); // frees its memory now, for the other players at that address
}

void Roster::forgetConnections() {
    for (const auto& member : members_) {
        member->link = {};
        member->outbox = Outbox(nullptr);
        member->ticket.reset();
        member->seat = {};
        member->leaving = true;
    }
    spectators_.clear();
    roomCharge_ = {};
}

void Roster::rememberKick(const RoomMember& member, std::string_view reason, double now) {
    if (!member.token.empty()) kicks_.push_back({member.token, std::string(reason), now});
}

const std::string* Roster::kickReason(std::string_view token) const {
    for (const Kick& kick : kicks_)
        if (sameSecret(kick.token, token)) return &kick.reason;
    return nullptr;
}

void Roster::expire(double now) {
    std::erase_if(kicks_, [now](const Kick& kick) { return now - kick.time > resumeTime; });
    if (now <= nextExpiry_) return;
    nextExpiry_ = now + resumeTime;
    for (const auto& member : members_) {
        if (!member->hasLink() || member->link.connection) continue;
        const double expiry = member->droppedAt + resumeTime;
        if (now > expiry)
            member->leaving = true;
        else
            nextExpiry_ = std::min(nextExpiry_, expiry);
    }
}

} // namespace limner::net
