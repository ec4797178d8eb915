#include "host/lobby.hpp"

#include "host/resume_token.hpp"
#include "plain_text.hpp"
#include "report_printer.hpp"
#include "strings.hpp"

#include <algorithm>
#include <chrono>

namespace limner::net {
namespace {

std::string quotedName(std::string_view name) {
    return inQuotes(plainText(name, limit::key));
}

/// Such as "tag-1767225600-9f04c2e1.match", with the time in seconds since 1970.
std::string recordingNameFor(std::string game) {
    std::replace_if(
        game.begin(), game.end(),
        [](char c) { return (lowerCase(c) < 'a' || lowerCase(c) > 'z') && (c < '0' || c > '9'); }, '_');
    const auto date =
        std::chrono::duration_cast<std::chrono::seconds>(std::chrono::system_clock::now().time_since_epoch());
    game += '-' + std::to_string(static_cast<std::int64_t>(date.count())) + '-';
    for (const char byte : newToken().substr(0, 4)) game += hexOf(static_cast<unsigned char>(byte));
    return game + ".match";
}

} // namespace

std::string versionsDiffer(std::uint32_t clients) {
    return "this client speaks version " + std::to_string(clients) + " of the protocol, and the server version " +
           std::to_string(protocolVersion);
}

Lobby::Lobby(LobbyOptions options) : options_(std::move(options)) {}

Lobby::~Lobby() {
    for (auto room = rooms_.begin(); room != rooms_.end(); ++room) forwardRequests(room, true);
}

void Lobby::host(std::string_view game, RoomMaker make) {
    games_[std::string(game)] = std::move(make);
}

void Lobby::offerReplay(std::shared_ptr<const std::string> recording) {
    std::string_view bytes = *recording;
    replayName_ = {MatchHeader::take(bytes).game, "replay"};
    replay_ = std::move(recording);
}

std::map<std::string, int, std::less<>> Lobby::games() const {
    std::map<std::string, int, std::less<>> seats;
    for (const auto& [game, make] : games_) {
        try {
            seats[game] = makeRoom(make)->seats();
        } catch (const std::exception& error) {
            throw Error("cannot make a room of " + quotedName(game) + ": " + error.what());
        }
    }
    return seats;
}

Lobby::Stats Lobby::stats() const {
    Stats stats{.rooms = rooms_.size(), .ticks = ticks_.all, .lateTicks = ticks_.late};
    for (const auto& [name, open] : rooms_) stats.seats += open.room->host().roster().seated();
    stats.players = clients_.size() - awaitingHello_.size();
    return stats;
}

void Lobby::open(Rooms::iterator room, double now) {
    constexpr int replaySpectators = 64;
    OpenRoom& open = room->second;
    const std::string& game = room->first.first;
    if (isReplay(room->first)) {
        open.replay = std::make_unique<MatchReplay>(replay_, games_.at(game));
        open.clockShift = open.replay->time() - now;
        open.room = open.replay->room();
        open.room->host().roster().spectatorSeats = replaySpectators;
    } else {
        open.room = makeRoom(games_.at(game));
        open.room->host().startRecording(game, recordingNameFor(game));
    }
    open.room->host().roster().closeConnection = [this](ClientConnection& connection, CloseCode code,
                                                        std::string_view reason) {
        closeConnection(connection, code, reason);
    };
}

void Lobby::inRoom(Rooms::iterator room, double now, const std::function<void(Host&)>& work) {
    constexpr std::size_t longestFailure = 800;
    OpenRoom& open = room->second;
    std::string failure;
    try {
        if (!open.room) this->open(room, now);
        Host& host = open.room->host();
        const Host::Running running(host);
        work(host);
        if (host.storage().hasOutgoing() || host.recorder()) forwardRequests(room, false);
        if (host.failure().empty()) {
            if (open.replay ? !open.hasEnded && !host.roster().spectators().empty() : !host.isOver()) return;
            const bool differs = open.replay && !open.replay->problem().empty();
            return end(room, CloseCode::Kicked, differs ? open.replay->problem() : "the match is over");
        }
        failure = host.failure();
    } catch (const std::bad_alloc&) {
        failure = outOfMemory;
    } catch (const std::exception& error) {
        failure = error.what();
    } catch (...) {
        failure = "one that is no std::exception";
    }
    options_.log("the room " + quotedName(room->first.second) + " of " + quotedName(room->first.first) +
                 " has ended with an exception: " + plainText(failure, longestFailure));
    end(room, CloseCode::Fault, "the room has failed");
}

void Lobby::end(Rooms::iterator room, CloseCode code, const std::string& reason) {
    const Room* ended = room->second.room.get();
    // A room that ends in order has only spectators left, and seldom any.
    if (code == CloseCode::Fault || !ended->host().roster().spectators().empty()) {
        std::vector<ClientConnection*> connections;
        for (const auto& [connection, client] : clients_)
            if (client.room == room) connections.push_back(connection);
        for (ClientConnection* connection : connections) closeConnection(*connection, code, reason);
    }
    if (ended) forwardRequests(room, true);
    std::erase_if(requests_, [room](const auto& each) { return each.second.room == room; });
    rooms_.erase(room);
}

void Lobby::forwardRequests(Rooms::iterator room, bool isLast) {
    Host& host = room->second.room->host();
    for (auto& [serial, request, refusal] : host.storage().takeOutgoing()) {
        if (room->second.replay) continue;
        requests_.insert({++lastRequest_, {room, serial}});
        request.game = room->first.first;
        if (refusal.empty() && options_.store)
            options_.store(lastRequest_, std::move(request));
        else
            refusals_.emplace_back(lastRequest_, refusal.empty() ? "there is no database" : refusal);
    }
    std::string recorded = host.recorder() ? host.recorder()->take(isLast) : "";
    if (!recorded.empty() && options_.store)
        options_.store(0, {.op = StorageRequest::Op::Record, .key = host.recordingName, .text = std::move(recorded)});
}

void Lobby::answer(std::uint64_t id, StorageResult result, double now) {
    const auto node = requests_.extract(id);
    if (node)
        inRoom(node.mapped().room, now, [&](Host& host) { host.answer(node.mapped().serial, std::move(result), now); });
}

void Lobby::closeConnection(ClientConnection& connection, CloseCode code, std::string_view reason) {
    awaitingHello_.erase(&connection);
    clients_.erase(&connection);
    connection.close(code, reason);
}

void Lobby::opened(ClientConnection& connection, const Handshake& handshake, double now) {
    awaitingHello_.insert({&connection, {now, handshake}});
    connection.record = &clients_[&connection];
}

void Lobby::received(ClientConnection& connection, std::string_view message, double now) {
    const ClientState& client = *static_cast<ClientState*>(connection.record);
    if (!client.room) return handleHello(connection, message, now);
    const auto receive = [&](Host& host) {
        host.receive(*client.member, message, now + (*client.room)->second.clockShift);
    };
    inRoom(*client.room, now, std::ref(receive));
}

void Lobby::closed(ClientConnection& connection, CloseCode code, double now) {
    awaitingHello_.erase(&connection);
    const auto node = clients_.extract(&connection);
    const ClientState& client = node.mapped();
    if (client.room && client.member) (*client.room)->second.room->host().disconnect(*client.member, code, now);
}

void Lobby::dismissPlayers(double now) {
    for (auto next = rooms_.begin(); next != rooms_.end();) {
        const auto room = next++;
        if (room->second.replay)
            end(room, CloseCode::GoingAway, Host::stoppingReason);
        else
            inRoom(room, now, [now](Host& host) { host.dismissPlayers(now); });
    }
}

void Lobby::advanceReplay(OpenRoom& open, double now) const {
    if (open.replay->time() > now + open.clockShift || open.replay->step()) return;
    open.hasEnded = true;
    if (!open.replay->problem().empty()) options_.log(open.replay->problem());
}

void Lobby::advance(double now) {
    for (auto& [id, refusal] : std::exchange(refusals_, {})) answer(id, {.error = std::move(refusal)}, now);
    for (auto next = rooms_.begin(); next != rooms_.end();) {
        const auto room = next++;
        const auto advanceRoom = [&](Host& host) {
            room->second.replay ? advanceReplay(room->second, now) : host.advance(now, ticks_);
        };
        inRoom(room, now, std::ref(advanceRoom));
    }
    if (now < nextSweep_) return;
    nextSweep_ = now + 1.0 / snapshotRate;
    std::vector<ClientConnection*> silent;
    for (const auto& [connection, waiting] : awaitingHello_)
        if (now - waiting.since > helloTime) silent.push_back(connection);
    for (ClientConnection* connection : silent)
        closeConnection(*connection, CloseCode::TryLater, "no hello came in 5 seconds");
}

} // namespace limner::net
