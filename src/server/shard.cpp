#include "shard.hpp"

#include <random>

namespace limner::net {

void CountedLobby::advance(double now) {
    lobby.advance(now);
    if (now < nextCount_ && lobby.busy()) return; // once it is not, this may be the last advance
    nextCount_ = now + 0.1;
    const Lobby::Figures figures = lobby.figures();
    census_.rooms.set(figures.rooms);
    census_.seats.set(figures.seats);
    census_.players.set(figures.players);
    census_.ticks.set(figures.ticks);
    census_.lateTicks.set(figures.lateTicks);
}

Shard::Shard(LobbyOptions options, Census& census, Matchmaker& matchmaker, const SignIn& signIn)
    : play(std::move(options), census), guide(std::random_device()()), desk(matchmaker, signIn) {}

Service& Shard::delayed(Service& service, const Terms& terms, int lag) {
    return lag == 0 ? service : lagged_.emplace_back(service, terms.advanceRate, lag, terms.backlog);
}

} // namespace limner::net
