#include "match_service.hpp"

#include "host/lobby.hpp"
#include "packets.hpp"
#include "strings.hpp"

namespace limner::net {

void MatchService::opened(ClientConnection& connection, const Handshake& handshake, double now) {
    clients_[&connection] = {{.address = handshake.address, .origin = handshake.origin}, now, nullptr};
}

void MatchService::received(ClientConnection& connection, std::string_view message, double /*now*/) {
    ClientState& client = clients_.at(&connection);
    MatchQuery query;
    if (client.reply || !decode(message, query))
        return closeConnection(connection, CloseCode::Broken, "that inquiry is malformed");
    if (query.version != protocolVersion)
        return closeConnection(connection, CloseCode::Version, versionsDiffer(query.version));

    client.reply = std::make_shared<Reply>();
    const auto answer = [reply = client.reply](const auto& packet) {
        const std::scoped_lock lock(reply->mutex);
        encode(packet, reply->packet);
    };
    if (query.listsRooms) {
        return matchmaker_.list(query.request.game, client.requester.address, [answer](RoomsAnswer listed) {
            listed.rooms.resize(std::min(listed.rooms.size(), limit::listedRooms));
            answer(listed);
        });
    }
    try {
        if (signIn_.needsToken()) client.requester.identity = signIn_.identify(query.credential);
    } catch (const Error& error) {
        return answer(MatchAnswer{401, error.what()});
    }
    matchmaker_.match(std::move(query.request), client.requester, answer);
}

void MatchService::closed(ClientConnection& connection, CloseCode /*code*/, double /*now*/) {
    clients_.erase(&connection);
}

void MatchService::closeConnection(ClientConnection& connection, CloseCode code, std::string_view reason) {
    clients_.erase(&connection);
    connection.close(code, reason);
}

void MatchService::advance(double now) {
    for (auto next = clients_.begin(); next != clients_.end();) {
        const auto& [connection, client] = *next++;
        if (!client.reply) {
            if (now - client.since > Lobby::helloTime)
                closeConnection(*connection, CloseCode::TryLater, "no inquiry came in 5 seconds");
        } else if (const std::string packet = client.reply->take(); !packet.empty()) {
            connection->send(packet);
            closeConnection(*connection, CloseCode::Leaving, "");
        }
    }
}

} // namespace limner::net
