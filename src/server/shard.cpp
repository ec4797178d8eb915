#include "shard.hpp"

#include <random>

namespace limner::net {

Shard::Shard(const PlayService::Parts& parts, RoomStats& roomStats)
    : play(parts, roomStats), json(std::random_device()()) {}

Service& Shard::delayed(Service& service, const RoutePolicy& policy, int lag) {
    return lag == 0 ? service : lagged_.emplace_back(service, policy.advanceRate, lag, policy.backlog);
}

} // namespace limner::net
