#include "host/lobby.hpp"

#include "host/host.hpp"
#include "plain_text.hpp"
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

/// Whether a line that ends so will not be back.
bool isLeaving(Farewell code) {
    return code == Farewell::Leaving || code == Farewell::GoingAway || code == Farewell::Broken ||
           code == Farewell::WrongData || code == Farewell::BadText || code == Farewell::TooBig;
}

} // namespace

Lobby::Lobby(std::function<void(const std::string&)> log) : log_(std::move(log)) {}

Lobby::~Lobby() = default;

void Lobby::host(std::string_view game, std::function<std::unique_ptr<Room>()> make) {
    games_[std::string(game)] = std::move(make);
}

/// Runs work that calls the game's code. If that throws, or leaves the room empty, the room ends.
template <class Work>
void Lobby::inRoom(Rooms::iterator room, Work work) {
    const auto fail = [&](std::string_view what) {
        log_("the room " + quotedName(room->first.second) + " of " + quotedName(room->first.first) +
             " has ended with an exception: " + plainText(what, most::chatLength));
        std::vector<Line*> lines;
        for (const auto& [line, visit] : visits_)
            if (visit.room == room) lines.push_back(line);
        for (Line* line : lines) dismiss(*line, Farewell::Fault, "the room has failed");
    };
    try {
        work();
        if (room->second->host().isOccupied()) return;
    } catch (const std::exception& error) {
        fail(error.what());
    } catch (...) {
        fail("one that is no std::exception");
    }
    rooms_.erase(room);
}

void Lobby::dismiss(Line& line, Farewell code, std::string_view reason) {
    visits_.erase(&line);
    line.close(code, reason);
}

void Lobby::opened(Line& line, const Pass& pass, double now) {
    visits_[&line] = {.since = now, .room = std::nullopt, .roomInAddress = pass.room};
}

void Lobby::received(Line& line, std::string_view message, double now) {
    const Visit& visit = visits_.at(&line);
    if (!visit.room) return greet(line, message, now);
    inRoom(*visit.room, [&] { (*visit.room)->second->host().hear(*visit.guest, message, now); });
}

void Lobby::greet(Line& line, std::string_view message, double now) {
    Hello hello;
    if (!decode(message, hello)) return dismiss(line, Farewell::Broken, "that hello is malformed");
    if (hello.version != protocolVersion)
        return dismiss(line, Farewell::Version,
                       "this client speaks version " + std::to_string(hello.version) +
                           " of the protocol, and the server version " + std::to_string(protocolVersion));
    const auto game = games_.find(hello.game);
    if (game == games_.end())
        return dismiss(line, Farewell::NoSuchGame, "this server has no game " + quotedName(hello.game));

    Visit& visit = visits_.at(&line);
    const RoomName name{hello.game, hello.room.empty() ? visit.roomInAddress : hello.room};
    if (rooms_.size() >= mostRooms && !rooms_.contains(name))
        return dismiss(line, Farewell::TryLater, "the server is full");
    const auto room = rooms_.try_emplace(name).first;
    visit.room = room;
    inRoom(room, [&] {
        if (!room->second) {
            room->second = game->second();
            if (!room->second) throw Error("its maker gave no room");
            room->second->host().hangUp = [this](Line& each, Farewell code, std::string_view reason) {
                dismiss(each, code, reason);
            };
        }
        seat(line, room->second->host(), hello, now);
    });
}

void Lobby::seat(Line& line, Host& host, const Hello& hello, double now) {
    Guest* guest = host.holderOf(hello.token);
    const std::uint64_t received = guest ? hello.received : 0;
    if (guest && hello.attempt <= guest->attempt)
        return dismiss(line, Farewell::Replaced, "this player has resumed on another connection");
    if (const std::string* reason = host.kickOf(hello.token)) return dismiss(line, Farewell::Kicked, *reason);
    if (!guest && !host.isOpen(now)) return dismiss(line, Farewell::TryLater, "too many are joining this room at once");
    if (!guest) guest = host.admit(hello.name, newToken(), now);
    if (!guest)
        return dismiss(line, Farewell::RoomFull, "the room is full: it has " + std::to_string(host.seats()) + " seats");
    if (guest->leaving) return dismiss(line, guest->farewell.first, guest->farewell.second);
    if (!host.connect(*guest, line, received, now))
        return dismiss(line, Farewell::Broken, "that is a receipt for what was not sent");
    guest->attempt = hello.attempt;
    visits_.at(&line).guest = guest;
}

void Lobby::closed(Line& line, Farewell code, double now) {
    const auto node = visits_.extract(&line);
    if (const Visit& visit = node.mapped(); visit.room && visit.guest)
        (*visit.room)->second->host().disconnect(*visit.guest, isLeaving(code), now);
}

void Lobby::limitMail() {
    std::size_t held = 0;
    for (const auto& [name, room] : rooms_) held += room->host().heldMail();
    while (held > mostMail) {
        Host& most = std::max_element(rooms_.begin(), rooms_.end(), [](const auto& a, const auto& b) {
                         return a.second->host().heldMail() < b.second->host().heldMail();
                     })->second->host();
        held -= most.heldMail();
        most.shedMail();
        held += most.heldMail();
    }
}

void Lobby::advance(double now) {
    for (auto next = rooms_.begin(); next != rooms_.end();) {
        const auto room = next++;
        inRoom(room, [&] { room->second->host().advance(now); });
    }
    limitMail();
    if (now < nextSweep_) return;
    nextSweep_ = now + 1;
    std::vector<Line*> mute;
    for (const auto& [line, visit] : visits_)
        if (!visit.room && now - visit.since > helloTime) mute.push_back(line);
    for (Line* line : mute) dismiss(*line, Farewell::TryLater, "no hello came in 5 seconds");
}

} // namespace limner::net
