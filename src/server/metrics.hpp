#pragma once

#include "match/matchmaker.hpp"
#include "transport/transport.hpp"

#include <span>

namespace limner::net {

/// The server as /metrics shows it.
struct Readings {
    Transport::Tallies tallies;
    std::span<const Census> censuses;
    Matchmaker::Figures matchmaker;
    bool draining = false;
};

/// In Prometheus's text format, version 0.0.4, with the process's own figures. No label holds a client's text.
std::string metricsText(const Readings& readings);

} // namespace limner::net
