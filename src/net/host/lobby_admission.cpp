// How a connection's hello leads to a seat.
#include "host/lobby.hpp"
#include "host/resume_token.hpp"
#include "plain_text.hpp"
#include "strings.hpp"

namespace limner::net {

void Lobby::handleHello(ClientConnection& connection, std::string_view message, double now) {
    Handshake handshake = std::move(awaitingHello_.extract(&connection).mapped().handshake);
    Hello hello;
    if (!decode(message, hello)) return closeConnection(connection, CloseCode::Broken, "that hello is malformed");
    if (hello.version != protocolVersion)
        return closeConnection(connection, CloseCode::Version, versionsDiffer(hello.version));
    if (!games_.contains(hello.game)) {
        if (options_.handOver && options_.handOver(connection, hello, handshake, message, now))
            return void(clients_.erase(&connection));
        return closeConnection(connection, CloseCode::NoSuchGame,
                               "this server has no game " + inQuotes(plainText(hello.game, limit::key)));
    }
    const RoomName name{hello.game, handshake.room};
    if (name.second.size() > limit::key)
        return closeConnection(connection, CloseCode::Broken, "the room's name is over 64 bytes");

    if (hello.spectates || isReplay(name)) return admitSpectator(connection, handshake, name, hello, now);
    if (const auto room = rooms_.find(name); room != rooms_.end()) {
        Host& host = room->second.room->host();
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
    inRoom(room, now, [&](Host& host) {
        if (hello.reloaded) host.restartAfterReload(member, now);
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
    if (const char* refusal = accountRefusal(*handshake.account, name))
        return closeConnection(connection, CloseCode::TryLater, refusal);

    const auto room = rooms_.try_emplace(name).first;
    client.room = room;
    inRoom(room, now, [&](Host& host) {
        if (host.roster().isLocked()) return closeConnection(connection, CloseCode::RoomFull, "the room is locked");
        const std::string& key = identity->guestKey;
        RoomMember* member = host.admit({identity->name.empty() ? hello.name : identity->name, identity->id,
                                         key.empty() ? std::string(hello.credential) : key, newToken(),
                                         std::move(ticket), handshake.account, !identity->name.empty()},
                                        now);
        if (!member)
            return closeConnection(connection, CloseCode::RoomFull,
                                   "the room is full: it has " + std::to_string(host.roster().seats()) + " seats");
        if (member->leaving) return closeConnection(connection, member->closeReason.first, member->closeReason.second);
        host.connect(*member, connection, handshake.account, 0, key, now);
        member->attempt = hello.attempt;
        client.member = member;
    });
}

void Lobby::admitSpectator(ClientConnection& connection, const Handshake& handshake, const RoomName& name,
                           const Hello& hello, double now) {
    const std::optional<Identity> identity = identify(connection, hello);
    if (!identity) return;
    if (!rooms_.contains(name) && !isReplay(name))
        return closeConnection(connection, CloseCode::TryLater, "nobody is playing in that room");
    if (const char* refusal = accountRefusal(*handshake.account, name))
        return closeConnection(connection, CloseCode::TryLater, refusal);

    ClientState& client = clients_.at(&connection);
    const auto room = rooms_.try_emplace(name).first;
    client.room = room;
    inRoom(room, now, [&](Host& host) {
        RoomMember* spectator = host.addSpectator(handshake.account, newToken());
        if (!spectator)
            return closeConnection(connection, CloseCode::Kicked,
                                   host.roster().spectatorSeats > 0 ? "the room has all the spectators that it allows"
                                                                    : "the room allows no spectators");
        spectator->identity = identity->id;
        host.connect(*spectator, connection, handshake.account, 0, identity->guestKey, now + room->second.clockShift);
        client.member = spectator;
    });
}

const char* Lobby::accountRefusal(const Account& account, const RoomName& name) const {
    if (!account.seats.hasRoomFor(1)) return "the server has no more seats for this address";
    if (!rooms_.contains(name) && !account.rooms.hasRoomFor(1))
        return "the server can open no more rooms for this address";
    return nullptr;
}

} // namespace limner::net
