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

Host::Host(Room& room, const RoomOptions& options) : room_(room), options_(options), troupe_(room) {
    options_.tickRate = room.internals().tickRate;
}

Guest& Host::enrol(Newcomer newcomer, bool bot) {
    const std::uint32_t source = sourceFor(newcomer.account);
    Guest& guest = *guests_.emplace_back(std::make_unique<Guest>(options_.tickRate, newcomer.account));
    guest.id = guest.outlook.player = ++lastId_;
    guest.outlook.source = source;
    if (guest.account) guest.seat = guest.account->charge(&Account::seats, 1);
    chargeRoom();
    guest.identity = std::move(newcomer.identity);
    guest.credential = std::move(newcomer.credential);
    guest.token = std::move(newcomer.token);
    guest.ticket = std::move(newcomer.ticket);
    guest.name = plainText(newcomer.name, most::nameLength);
    if (guest.name.empty()) guest.name = "Player " + std::to_string(guest.id);
    guest.bot = bot;
    if (!bot) introduce(guest);
    announce(guest);
    const Guest* outer = std::exchange(joining_, &guest); // join() may add a bot
    room_.join(guest);
    joining_ = outer;
    followBody(guest);
    return guest;
}

/// The number that an address has in this room already, or else the lowest that is free.
std::uint32_t Host::sourceFor(const AccountPtr& account) const {
    if (!account || !options_.trustsClients) return 0;
    std::vector<bool> taken(guests_.size() + 2);
    for (const auto& guest : guests_) {
        if (guest->account == account) return guest->outlook.source;
        if (guest->outlook.source < taken.size()) taken[guest->outlook.source] = true;
    }
    return static_cast<std::uint32_t>(std::find(taken.begin() + 1, taken.end(), false) - taken.begin());
}

/// A room counts against the address of the player who has been in it longest.
void Host::chargeRoom() {
    const auto first = std::find_if(guests_.begin(), guests_.end(), [](const auto& guest) { return guest->account; });
    if (first != guests_.end()) roomCharge_ = (*first)->account->charge(&Account::rooms, 1);
}

/// Each address is sure of one seat that is kept for a resume. Of the rest, the one kept longest gives way.
void Host::freeHoardedSeat(const AccountPtr& newcomer) {
    std::map<const Account*, int> kept;
    for (const auto& guest : guests_)
        if (!guest->connected && !guest->bot && guest->account != newcomer) ++kept[guest->account.get()];
    Guest* oldest = nullptr;
    for (const auto& guest : guests_) {
        const bool isHoarded = !guest->connected && kept[guest->account.get()] > 1;
        if (isHoarded && (!oldest || guest->droppedAt < oldest->droppedAt)) oldest = guest.get();
    }
    if (!oldest) return;
    oldest->leaving = true;
    seeOff();
}

Guest* Host::admit(Newcomer newcomer, double now) {
    seeOff();
    if (const Ticket* ticket = newcomer.ticket.get()) {
        mode_ = ticket->mode;
        options_.seats = ticket->roomSize;
    }
    if (seated_ >= options_.seats) freeHoardedSeat(newcomer.account);
    if (seated_ >= options_.seats) return nullptr;
    ++seated_;
    Guest& guest = enrol(std::move(newcomer), false);
    guest.steeredAt = now;
    return &guest;
}

Guest& Host::addBot(std::string_view name) {
    return enrol({name, "", "", "", nullptr, nullptr}, true);
}

void Host::lock(bool locked) {
    locked_ = locked;
    for (const auto& guest : guests_)
        if (guest->ticket) return guest->ticket->lockRoom(locked);
}

Guest* Host::holderOf(std::string_view token) const {
    for (const auto& guest : guests_)
        if (!guest->bot && !guest->leaving && sameSecret(guest->token, token)) return guest.get();
    return nullptr;
}

const std::string* Host::kickOf(std::string_view token) const {
    for (const Kick& kick : kicks_)
        if (sameSecret(kick.token, token)) return &kick.reason;
    return nullptr;
}

Guest* Host::guest(PlayerId id) const {
    const auto found = std::partition_point(guests_.begin(), guests_.end(), [id](const auto& g) { return g->id < id; });
    return found != guests_.end() && (*found)->id == id ? found->get() : nullptr;
}

bool Host::connect(Guest& guest, Line& line, AccountPtr account, std::uint64_t received, std::string_view guestKey,
                   double now) {
    if (!guest.mail.resume(received)) return false;
    if (Line* old = guest.visit.line) hangUp(*old, Farewell::Replaced, "this player has resumed on another connection");
    guest.visit = {.line = &line, .account = std::move(account)};
    guest.mail.markArrears();
    guest.connected = true;
    guest.controls = {.aim = guest.controls.aim};
    guest.droppedAt = now;
    packet_.clear();
    encode(Welcome{guest.token, static_cast<std::uint32_t>(options_.tickRate), options_.trustsClients,
                   guest.mail.received(), guest.identity, guestKey},
           packet_);
    line.send(packet_);
    return true;
}

void Host::dropClaims(Guest& guest) {
    troupe_.dismissAll(guest.claimPlayout);
    guest.claims.clear();
}

void Host::reintroduce(Guest& guest) {
    guest.mail = Outbox(guest.account);
    dropClaims(guest);
    guest.claimClock = 0;
    guest.claimPlayout = Playout();
    introduce(guest);
    room_.rejoin(guest);
    followBody(guest);
}

void Host::disconnect(Guest& guest, bool left, double now) {
    guest.visit = {};
    guest.connected = false;
    guest.droppedAt = now;
    guest.leaving = guest.leaving || left || !guest.welcomed;
}

void Host::expel(Guest& guest, Farewell code, std::string_view reason) {
    if (guest.leaving) return;
    guest.leaving = true;
    guest.farewell = {code, std::string(reason)};
    if (code == Farewell::Kicked) {
        if (!guest.token.empty()) kicks_.push_back({guest.token, std::string(reason), advancedAt_.value_or(0)});
        if (guest.visit.line) sendLastLetters(guest);
    }
    if (Line* line = std::exchange(guest.visit.line, nullptr)) hangUp(*line, code, reason);
    guest.mail = Outbox(nullptr); // at once, since its address may need the memory for its other players
}

// By index, since leave() may add bots or kick others.
void Host::seeOff() {
    for (std::size_t i = 0; i < guests_.size(); ++i) {
        Guest& guest = *guests_[i];
        if (!guest.leaving) continue;
        room_.leave(guest);
        followBody(guest);
        troupe_.release(guest.outlook.body, guest.id);
        if (guest.body) guest.body->destroy();
        if (options_.trustsClients) troupe_.dismissAll(guest.claimPlayout);
        if (!guest.bot) --seated_;
        // Seats that are still held lead to a new room.
        if (seated_ == 0 && locked_) lock(false);
        announce(guest); // its last score
        broadcast({Letter::Left, guest.id});
        guests_.erase(guests_.begin() + static_cast<std::ptrdiff_t>(i--));
        chargeRoom();
    }
}

/// The game gives a player a body by writing the field.
void Host::followBody(Guest& guest) {
    if (guest.body.get() == guest.steered.get()) return;
    troupe_.release(guest.outlook.body, guest.id);
    guest.steered = guest.body;
    guest.outlook.body = guest.body ? troupe_.share(*guest.body) : 0;
    Guest* former =
        this->guest(troupe_.embody(guest.outlook.body, guest.id, guest.bot ? nullptr : &guest.inputPlayout));
    if (!former || former == &guest) return;
    if (former->body.get() == guest.body.get()) former->body = {};
    former->steered = {};
    former->outlook.body = 0;
}

void Host::steer(Guest& guest, const Controls& controls) {
    guest.controls = controls;
    followBody(guest);
    if (!guest.body) return;
    const Ref<> steered = guest.body;
    Component& body = *steered;
    if (room_.internals().bodies.stepAlone(body, [&] { room_.steer(guest, body, controls); })) steered->destroy();
    troupe_.noteStep(guest.outlook.body, guest.inputClock);
}

void Host::rewind(const Guest& guest, const std::function<void(const Group<>&)>& judge) {
    if (!guest.moment) return troupe_.rewind(guest.outlook, std::nullopt, judge);
    const std::uint64_t tick = room_.frameNo();
    const std::int32_t moments =
        wrappingSubtract(static_cast<std::int32_t>(tick * Input::momentsInTick), *guest.moment);
    const double ticks = std::min(double(moments) / Input::momentsInTick, longestRewind * options_.tickRate);
    const double beforeSnapshot = ticks - static_cast<double>(tick - publishedTick_);
    troupe_.rewind(guest.outlook, beforeSnapshot / ticksInSnapshot(options_.tickRate), judge);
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
void Host::idle(Guest& guest, double now) {
    guest.stepsOwed += 0.5;
    if (now - guest.steeredAt <= Guest::longestBurst && guest.stepsOwed <= Guest::longestBurst * options_.tickRate)
        return;
    guest.stepsOwed = std::max(guest.stepsOwed - 1, 0.0);
    steer(guest, {.aim = guest.controls.aim});
}

void Host::tendGuests(double now) {
    std::erase_if(kicks_, [now](const Kick& kick) { return now - kick.time > resumeTime; });
    const double seconds = static_cast<double>(room_.frameNo() + 1 - tendedTick_) * room_.deltaTime();
    tendedTick_ = room_.frameNo() + 1;
    tendedAt_ = now;
    for (std::size_t i = 0; i < guests_.size(); ++i) {
        Guest& guest = *guests_[i];
        followBody(guest);
        if (guest.bot) continue;
        if (guest.inputClock > 0) guest.inputPlayout.advance(seconds, guest.inputClock);
        if (guest.claimClock > 0) guest.claimPlayout.advance(seconds, guest.claimClock);
        if (!guest.visit.line && now - guest.droppedAt > resumeTime) guest.leaving = true;
        if (!guest.leaving) idle(guest, now);
    }
    seeOff();
}

void Host::tick(double now) {
    // In a relay nothing happens to them between snapshots, and only to reach them is a twentieth of its cost.
    const bool tends = !options_.trustsClients || troupe_.hasComponents() ||
                       (room_.frameNo() + 1) % ticksInSnapshot(options_.tickRate) == 0;
    if (tends) tendGuests(now);
    room_.step([this, tends](double dt) {
        room_.update(dt);
        if (tends)
            for (const auto& guest : guests_) followBody(*guest);
    });
    if (tends) troupe_.noteTick();
    const std::uint64_t turn = room_.frameNo() % ticksInSnapshot(options_.tickRate);
    if (turn == 0) publish();
    if (turn < turns_) sendSnapshots(turn, now);
}

} // namespace limner::net
