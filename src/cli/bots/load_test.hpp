#pragma once

#include "load_report.hpp"

#include <limner/net/client.hpp>

#include <functional>

namespace limner::bots {

struct Plan {
    net::ClientOptions client; ///< For them all, but for the name.
    int count = 10;
    int seconds = 10;
    int namedRoomSize = 0; ///< With this, the room's name is numbered for each so many.
    int joinRate = 200;    ///< A second, at most.
    std::uint64_t seed = 1;
    bool fires = true;
};

/// Brings the bots in, and measures their play. It shows its progress on standard error, and calls `finished` before
/// they leave. If the first cannot get in, no other is tried.
void runLoadTest(const Plan& plan, const std::function<void(const Report&)>& finished);

} // namespace limner::bots
