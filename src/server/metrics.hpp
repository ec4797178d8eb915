#pragma once

#include "match/matchmaker.hpp"
#include "transport/transport.hpp"

#include <span>

namespace limner::net {

/// The server as /metrics shows it.
struct MetricsInput {
    Transport::AllCounters allCounters;
    std::span<const RoomStats> threadStats;
    Matchmaker::Stats matchmaker;
    bool draining = false;
};

/// In Prometheus's text format, version 0.0.4, with the process's own figures. No label holds a client's text.
std::string metricsText(const MetricsInput& input);

} // namespace limner::net
