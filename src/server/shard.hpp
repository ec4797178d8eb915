#pragma once

#include "counters.hpp"
#include "host/lobby.hpp"
#include "lagged_service.hpp"
#include "limits.hpp"
#include "match_service.hpp"
#include "json/json_service.hpp"

#include <list>

namespace limner::net {

/// A lobby that keeps a RoomStats up to date.
class CountedLobby final : public Service {
public:
    CountedLobby(LobbyOptions options, RoomStats& roomStats) : lobby(std::move(options)), roomStats_(roomStats) {}

    void opened(ClientConnection& connection, const Handshake& handshake, double now) override {
        lobby.opened(connection, handshake, now);
    }
    void received(ClientConnection& connection, std::string_view message, double now) override {
        lobby.received(connection, message, now);
    }
    void closed(ClientConnection& connection, CloseCode code, double now) override {
        lobby.closed(connection, code, now);
    }
    void advance(double now) override;
    bool busy() const override { return lobby.busy(); }

    Lobby lobby;

private:
    RoomStats& roomStats_;
    double nextCount_ = 0;
};

/// The services of one thread.
class Shard {
public:
    Shard(LobbyOptions options, RoomStats& roomStats, Matchmaker& matchmaker, const SignIn& signIn);

    /// Puts one of the services behind a simulated link with a round trip of `lag` milliseconds.
    Service& delayed(Service& service, const RoutePolicy& policy, int lag);

    CountedLobby play;
    JsonService json;
    MatchService match;

private:
    std::list<LaggedService> lagged_;
};

} // namespace limner::net
