#pragma once

#include "lagged_service.hpp"
#include "limits.hpp"
#include "match_service.hpp"
#include "play_service.hpp"
#include "json/json_service.hpp"

#include <list>

namespace limner::net {

/// The services of one thread.
class Shard {
public:
    Shard(const PlayService::Parts& parts, RoomStats& roomStats);

    /// Puts one of the services behind a simulated link with a round trip of `lag` milliseconds.
    Service& delayed(Service& service, const RoutePolicy& policy, int lag);

    PlayService play;
    JsonService json;
    std::optional<MatchService> match; ///< The matchmaker is made once the games are known.

private:
    std::list<LaggedService> lagged_;
};

} // namespace limner::net
