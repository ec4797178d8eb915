#include "host/lobby.hpp"

#include "plain_text.hpp"
#include "report_printer.hpp"
#include "words.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace limner::net {
namespace {

std::string newToken() {
    std::string token(tokenSize, 0);
    if (getentropy(token.data(), token.size()) != 0)
        throw std::system_error(errno, std::generic_category(), "getentropy");
    return token;
}

std::string quotedName(std::string_view name) {
    return inQuotes(plainText(name, most::key));
}

std::unique_ptr<Room> made(const std::function<std::unique_ptr<Room>()>& make) {
    std::unique_ptr<Room> room = make();
    if (!room) throw Error("its maker gave no room");
    return room;
}

/// Whether a line that ends so will not be back.
bool isLeaving(Farewell code) {
    return code == Farewell::Leaving || code == Farewell::Broken || code == Farewell::WrongData ||
           code == Farewell::BadText || code == Farewell::TooBig;
}

} // namespace

std::string versionsDiffer(std::uint32_t clients) {
    return "this client speaks version " + std::to_string(clients) + " of the protocol, and the server version " +
           std::to_string(protocolVersion);
}

Lobby::Lobby(LobbyOptions options) : options_(std::move(options)) {}

Lobby::~Lobby() = default;

void Lobby::host(std::string_view game, std::function<std::unique_ptr<Room>()> make) {
    games_[std::string(game)] = std::move(make);
}

std::map<std::string, int, std::less<>> Lobby::games() const {
    std::map<std::string, int, std::less<>> seats;
    for (const auto& [game, make] : games_) {
        try {
            seats[game] = made(make)->seats();
        } catch (const std::exception& error) {
            throw Error("cannot make a room of " + quotedName(game) + ": " + error.what());
        }
    }
    return seats;
}

Lobby::Figures Lobby::figures() const {
    Figures figures{.rooms = rooms_.size(), .ticks = ticks_.all, .lateTicks = ticks_.late};
    for (const auto& [name, room] : rooms_) figures.seats += room->host().seated();
    figures.players = visits_.size() - ungreeted_.size();
    return figures;
}

/// Runs work that calls the game's code. If that throws, or leaves the room empty, the room ends.
template <class Work>
void Lobby::inRoom(Rooms::iterator room, Work work) {
    const auto fail = [&](std::string_view what) {
        options_.log("the room " + quotedName(room->first.second) + " of " + quotedName(room->first.first) +
                     " has ended with an exception: " + plainText(what, most::chatLength));
        std::vector<Line*> lines;
        for (const auto& [line, visit] : visits_)
            if (visit.room == room) lines.push_back(line);
        for (Line* line : lines) dismiss(*line, Farewell::Fault, "the room has failed");
    };
    try {
        work();
        if (room->second->host().seated() > 0) return;
    } catch (const std::bad_alloc&) {
        fail(outOfMemory);
    } catch (const std::exception& error) {
        fail(error.what());
    } catch (...) {
        fail("one that is no std::exception");
    }
    rooms_.erase(room);
}

void Lobby::dismiss(Line& line, Farewell code, std::string_view reason) {
    ungreeted_.erase(&line);
    visits_.erase(&line);
    line.close(code, reason);
}

void Lobby::opened(Line& line, const Pass& pass, double now) {
    ungreeted_.insert({&line, {now, pass}});
    line.record = &visits_[&line];
}

void Lobby::received(Line& line, std::string_view message, double now) {
    const Visit& visit = *static_cast<Visit*>(line.record);
    if (!visit.room) return greet(line, message, now);
    inRoom(*visit.room, [&] { (*visit.room)->second->host().hear(*visit.guest, message, now); });
}

void Lobby::greet(Line& line, std::string_view message, double now) {
    Pass pass = std::move(ungreeted_.extract(&line).mapped().pass);
    Hello hello;
    if (!decode(message, hello)) return dismiss(line, Farewell::Broken, "that hello is malformed");
    if (hello.version != protocolVersion) return dismiss(line, Farewell::Version, versionsDiffer(hello.version));
    if (!games_.contains(hello.game))
        return dismiss(line, Farewell::NoSuchGame, "this server has no game " + quotedName(hello.game));
    const RoomName name{hello.game, pass.room};
    if (name.second.size() > most::key) return dismiss(line, Farewell::Broken, "the room's name is over 64 bytes");

    if (const auto room = rooms_.find(name); room != rooms_.end()) {
        Host& host = room->second->host();
        if (const std::string* reason = host.kickOf(hello.token)) return dismiss(line, Farewell::Kicked, *reason);
        if (Guest* guest = host.holderOf(hello.token)) return resume(line, pass, room, *guest, hello, now);
    }
    admit(line, std::move(pass), name, hello, now);
}

std::optional<Identity> Lobby::identify(Line& line, const Hello& hello) try {
    return options_.identify(hello.credential);
} catch (const Error& error) {
    dismiss(line, Farewell::Unknown, error.what());
    return std::nullopt;
}

void Lobby::resume(Line& line, const Pass& pass, Rooms::iterator room, Guest& guest, const Hello& hello, double now) {
    if (!sameSecret(hello.credential, guest.credential)) {
        const std::optional<Identity> identity = identify(line, hello);
        if (!identity) return;
        if (identity->id != guest.identity) return dismiss(line, Farewell::Unknown, "that seat is another player's");
    }
    if (hello.attempt <= guest.attempt)
        return dismiss(line, Farewell::Replaced, "this player has resumed on another connection");
    Visit& visit = visits_.at(&line);
    visit.room = room;
    inRoom(room, [&] {
        Host& host = room->second->host();
        if (hello.reloaded) host.reintroduce(guest);
        if (guest.leaving) return dismiss(line, guest.farewell.first, guest.farewell.second);
        if (!host.connect(guest, line, pass.account, hello.received, "", now))
            return dismiss(line, Farewell::Broken, "that is a receipt for what was not sent");
        guest.attempt = hello.attempt;
        visit.guest = &guest;
    });
}

void Lobby::admit(Line& line, Pass pass, const RoomName& name, const Hello& hello, double now) {
    std::optional<Identity> identity = identify(line, hello);
    if (!identity) return;
    Visit& visit = visits_.at(&line);
    std::shared_ptr<Ticket> ticket = std::move(pass.ticket);
    if (isMatchedRoom(name.second) && (!ticket || ticket->game != hello.game))
        return dismiss(line, Farewell::NoSeat, "only the matchmaker gives seats in that room");
    if (ticket && !ticket->identity.empty() && ticket->identity != identity->id)
        return dismiss(line, Farewell::Unknown, "that seat is another player's");
    if (draining_ && !ticket) return dismiss(line, Farewell::TryLater, "the server is stopping");
    if (!pass.account->seats.hasRoomFor(1))
        return dismiss(line, Farewell::TryLater, "the server has no more seats for this address");
    if (!rooms_.contains(name) && !pass.account->rooms.hasRoomFor(1))
        return dismiss(line, Farewell::TryLater, "the server can open no more rooms for this address");

    const auto room = rooms_.try_emplace(name).first;
    visit.room = room;
    inRoom(room, [&] {
        if (!room->second) open(room);
        Host& host = room->second->host();
        if (host.isLocked()) return dismiss(line, Farewell::RoomFull, "the room is locked");
        const std::string& key = identity->guestKey;
        Guest* guest =
            host.admit({identity->name.empty() ? hello.name : identity->name, identity->id,
                        key.empty() ? std::string(hello.credential) : key, newToken(), std::move(ticket), pass.account},
                       now);
        if (!guest)
            return dismiss(line, Farewell::RoomFull,
                           "the room is full: it has " + std::to_string(host.seats()) + " seats");
        if (guest->leaving) return dismiss(line, guest->farewell.first, guest->farewell.second);
        host.connect(*guest, line, pass.account, 0, key, now);
        guest->isNamed = !identity->name.empty();
        guest->attempt = hello.attempt;
        visit.guest = guest;
    });
}

void Lobby::open(Rooms::iterator room) {
    room->second = made(games_.at(room->first.first));
    room->second->host().hangUp = [this](Line& line, Farewell code, std::string_view reason) {
        dismiss(line, code, reason);
    };
}

void Lobby::closed(Line& line, Farewell code, double now) {
    ungreeted_.erase(&line);
    const auto node = visits_.extract(&line);
    const Visit& visit = node.mapped();
    if (!visit.room || !visit.guest) return;
    Host& host = (*visit.room)->second->host();
    // A browser may close an unloading page's socket before the page can. That page may be reloading.
    if (code == Farewell::GoingAway) host.dropClaims(*visit.guest);
    host.disconnect(*visit.guest, isLeaving(code), now);
}

void Lobby::advance(double now) {
    for (auto next = rooms_.begin(); next != rooms_.end();) {
        const auto room = next++;
        inRoom(room, [&] { room->second->host().advance(now, ticks_); });
    }
    if (now < nextSweep_) return;
    nextSweep_ = now + 1.0 / snapshotRate;
    std::vector<Line*> mute;
    for (const auto& [line, waiting] : ungreeted_)
        if (now - waiting.since > helloTime) mute.push_back(line);
    for (Line* line : mute) dismiss(*line, Farewell::TryLater, "no hello came in 5 seconds");
}

} // namespace limner::net
