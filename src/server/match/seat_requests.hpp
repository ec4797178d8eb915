#pragma once

#include "match/registry.hpp"

namespace limner::net::matching {

/// An owner's side of the matchmaking: answers the asks among `messages`, and takes back the seats that they release.
/// The directory hears of the result before the askers do, so one that is refused finds it up to date.
void handleSeatRequests(std::span<const ServerMessage> messages, Seating& seating, Registry& registry, double now);

} // namespace limner::net::matching
