#pragma once

#include "match/registry.hpp"

namespace limner::net::matching {

/// The owner's side of matchmaking: answers the seat requests in `messages`, and frees the seats that they release. The
/// directory is updated before the answers are sent, so a refused server finds it up to date.
void handleSeatRequests(std::span<const ServerMessage> messages, Seating& seating, Registry& registry, double now);

} // namespace limner::net::matching
