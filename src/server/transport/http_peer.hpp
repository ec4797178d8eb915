#pragma once

#include "transport/hub.hpp"

namespace limner::net {

/// Answers a new connection's requests, until it ends or becomes a WebSocket. With a `refusal` it answers only that.
void startHttp(Hub& hub, TcpStream stream, std::optional<Refusal> refusal);

} // namespace limner::net
