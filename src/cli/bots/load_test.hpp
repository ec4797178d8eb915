#pragma once

#include "load_report.hpp"

#include <limner/net/client.hpp>

#include <functional>

namespace limner::bots {

struct LoadTestOptions {
    net::ClientOptions client; ///< Shared by all the bots, except for the name.
    int count = 10;
    int seconds = 10;
    int namedRoomSize = 0; ///< If set, each group of this many bots joins a numbered room.
    int joinRate = 200;    ///< The most joins a second.
    std::uint64_t seed = 1;
    bool fires = true;
};

/// Joins the bots and measures their play. Shows progress on standard error, and calls `finished` before they leave. If
/// the first bot cannot join, no other is tried.
void runLoadTest(const LoadTestOptions& plan, const std::function<void(const Report&)>& finished);

} // namespace limner::bots
