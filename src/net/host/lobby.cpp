#include "host/lobby.hpp"

#include "plain_text.hpp"
#include "report_printer.hpp"
#include "resources.hpp"
#include "strings.hpp"

#include <algorithm>

namespace limner::net {
namespace {

std::string newToken() {
    std::string token(tokenSize, 0);
    os::fillWithSecureRandom(token);
    return token;
}

std::string quotedName(std::string_view name) {
    return inQuotes(plainText(name, limit::key));
}

std::unique_ptr<Room> createRoom(const std::function<std::unique_ptr<Room>()>& make) {
    std::unique_ptr<Room> room = make();
    if (!room) throw Error("its maker gave no room");
    return room;
}

/// Whether a client that closes with this code will not resume.
bool isLeaving(CloseCode code) {
    return code == CloseCode::Leaving || code == CloseCode::Broken || code == CloseCode::WrongData ||
           code == CloseCode::BadText || code == CloseCode::TooBig;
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
            seats[game] = createRoom(make)->seats();
        } catch (const std::exception& error) {
            throw Error("cannot make a room of " + quotedName(game) + ": " + error.what());
        }
    }
    return seats;
}

Lobby::Stats Lobby::stats() const {
    Stats stats{.rooms = rooms_.size(), .ticks = ticks_.all, .lateTicks = ticks_.late};
    for (const auto& [name, room] : rooms_) stats.seats += room->host().roster().seated();
    stats.players = clients_.size() - awaitingHello_.size();
    return stats;
}

/// Runs work that calls the game's code. If that throws, or leaves the room empty, the room ends.
template <class Work>
void Lobby::inRoom(Rooms::iterator room, Work work) {
    const auto fail = [&](std::string_view what) {
        options_.log("the room " + quotedName(room->first.second) + " of " + quotedName(room->first.first) +
                     " has ended with an exception: " + plainText(what, limit::chatLength));
        std::vector<ClientConnection*> connections;
        for (const auto& [connection, client] : clients_)
            if (client.room == room) connections.push_back(connection);
        for (ClientConnection* connection : connections)
            closeConnection(*connection, CloseCode::Fault, "the room has failed");
    };
    try {
        work();
        if (room->second->host().roster().seated() > 0) return;
    } catch (const std::bad_alloc&) {
        fail(outOfMemory);
    } catch (const std::exception& error) {
        fail(error.what());
    } catch (...) {
        fail("one that is no std::exception");
    }
    rooms_.erase(room);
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
    inRoom(*client.room, [&] { (*client.room)->second->host().updates().receive(*client.member, message, now); });
}

void Lobby::handleHello(ClientConnection& connection, std::string_view message, double now) {
    Handshake handshake = std::move(awaitingHello_.extract(&connection).mapped().handshake);
    Hello hello;
    if (!decode(message, hello)) return closeConnection(connection, CloseCode::Broken, "that hello is malformed");
    if (hello.version != protocolVersion)
        return closeConnection(connection, CloseCode::Version, versionsDiffer(hello.version));
    if (!games_.contains(hello.game))
        return closeConnection(connection, CloseCode::NoSuchGame, "this server has no game " + quotedName(hello.game));
    const RoomName name{hello.game, handshake.room};
    if (name.second.size() > limit::key)
        return closeConnection(connection, CloseCode::Broken, "the room's name is over 64 bytes");

    if (const auto room = rooms_.find(name); room != rooms_.end()) {
        Host& host = room->second->host();
        if (const std::string* reason = host.roster().kickReason(hello.token))
            return closeConnection(connection, CloseCode::Kicked, *reason);
        if (RoomMember* member = host.roster().findByToken(hello.token))
            return resume(connection, handshake, room, *member, hello, now);
    }
    admit(connection, std::move(handshake), name, hello, now);
}

std::optional<Identity> Lobby::identify(ClientConnection& connection, const Hello& hello) try {
    return options_.identify(hello.credential);
} catch (const Error& error) {
    closeConnection(connection, CloseCode::Unknown, error.what());
    return std::nullopt;
}

void Lobby::resume(ClientConnection& connection, const Handshake& handshake, Rooms::iterator room, RoomMember& member,
                   const Hello& hello, double now) {
    if (!sameSecret(hello.credential, member.credential)) {
        const std::optional<Identity> identity = identify(connection, hello);
        if (!identity) return;
        if (identity->id != member.identity)
            return closeConnection(connection, CloseCode::Unknown, "that seat is another player's");
    }
    if (hello.attempt <= member.attempt)
        return closeConnection(connection, CloseCode::Replaced, "this player has resumed on another connection");
    ClientState& client = clients_.at(&connection);
    client.room = room;
    inRoom(room, [&] {
        Host& host = room->second->host();
        if (hello.reloaded) host.restartAfterReload(member);
        if (member.leaving) return closeConnection(connection, member.closeReason.first, member.closeReason.second);
        if (!host.connect(member, connection, handshake.account, hello.received, "", now))
            return closeConnection(connection, CloseCode::Broken, "that is a receipt for what was not sent");
        member.attempt = hello.attempt;
        client.member = &member;
    });
}

void Lobby::admit(ClientConnection& connection, Handshake handshake, const RoomName& name, const Hello& hello,
                  double now) {
    std::optional<Identity> identity = identify(connection, hello);
    if (!identity) return;
    ClientState& client = clients_.at(&connection);
    std::shared_ptr<Ticket> ticket = std::move(handshake.ticket);
    if (isMatchedRoom(name.second) && (!ticket || ticket->game != hello.game))
        return closeConnection(connection, CloseCode::NoSeat, "only the matchmaker gives seats in that room");
    if (ticket && !ticket->identity.empty() && ticket->identity != identity->id)
        return closeConnection(connection, CloseCode::Unknown, "that seat is another player's");
    if (draining_ && !ticket) return closeConnection(connection, CloseCode::TryLater, "the server is stopping");
    if (!handshake.account->seats.hasRoomFor(1))
        return closeConnection(connection, CloseCode::TryLater, "the server has no more seats for this address");
    if (!rooms_.contains(name) && !handshake.account->rooms.hasRoomFor(1))
        return closeConnection(connection, CloseCode::TryLater, "the server can open no more rooms for this address");

    const auto room = rooms_.try_emplace(name).first;
    client.room = room;
    inRoom(room, [&] {
        if (!room->second) open(room);
        Host& host = room->second->host();
        if (host.roster().isLocked()) return closeConnection(connection, CloseCode::RoomFull, "the room is locked");
        const std::string& key = identity->guestKey;
        RoomMember* member = host.admit({identity->name.empty() ? hello.name : identity->name, identity->id,
                                         key.empty() ? std::string(hello.credential) : key, newToken(),
                                         std::move(ticket), handshake.account},
                                        now);
        if (!member)
            return closeConnection(connection, CloseCode::RoomFull,
                                   "the room is full: it has " + std::to_string(host.roster().seats()) + " seats");
        if (member->leaving) return closeConnection(connection, member->closeReason.first, member->closeReason.second);
        host.connect(*member, connection, handshake.account, 0, key, now);
        member->isNamed = !identity->name.empty();
        member->attempt = hello.attempt;
        client.member = member;
    });
}

void Lobby::open(Rooms::iterator room) {
    room->second = createRoom(games_.at(room->first.first));
    room->second->host().roster().closeConnection = [this](ClientConnection& connection, CloseCode code,
                                                           std::string_view reason) {
        closeConnection(connection, code, reason);
    };
}

void Lobby::closed(ClientConnection& connection, CloseCode code, double now) {
    awaitingHello_.erase(&connection);
    const auto node = clients_.extract(&connection);
    const ClientState& client = node.mapped();
    if (!client.room || !client.member) return;
    Host& host = (*client.room)->second->host();
    // A browser may close an unloading page's socket before the page can. That page may be reloading.
    if (code == CloseCode::GoingAway) host.uploads().removeAll(*client.member);
    Roster::disconnect(*client.member, isLeaving(code), now);
}

void Lobby::advance(double now) {
    for (auto next = rooms_.begin(); next != rooms_.end();) {
        const auto room = next++;
        inRoom(room, [&] { room->second->host().advance(now, ticks_); });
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
