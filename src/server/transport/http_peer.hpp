#pragma once

#include "transport/hub.hpp"

namespace limner::net {

/// Answers a new connection's requests, until it ends or becomes a WebSocket.
void startHttp(Hub& hub, TcpStream stream);

} // namespace limner::net
