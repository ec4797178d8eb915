#include "shard.hpp"

#include <random>

namespace limner::net {

void CountedLobby::advance(double now) {
    lobby.advance(now);
    if (now < nextCount_ && lobby.busy()) return; // an idle lobby may not be advanced again
    nextCount_ = now + 0.1;
    const Lobby::Stats stats = lobby.stats();
    roomStats_.rooms.set(stats.rooms);
    roomStats_.seats.set(stats.seats);
    roomStats_.players.set(stats.players);
    roomStats_.ticks.set(stats.ticks);
    roomStats_.lateTicks.set(stats.lateTicks);
}

Shard::Shard(LobbyOptions options, RoomStats& roomStats, Matchmaker& matchmaker, const SignIn& signIn)
    : play(std::move(options), roomStats), json(std::random_device()()), match(matchmaker, signIn) {}

Service& Shard::delayed(Service& service, const RoutePolicy& policy, int lag) {
    return lag == 0 ? service : lagged_.emplace_back(service, policy.advanceRate, lag, policy.backlog);
}

} // namespace limner::net
