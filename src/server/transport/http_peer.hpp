#pragma once

#include "transport/worker.hpp"

namespace limner::net {

/// Answers a new connection's requests, until it ends or becomes a WebSocket. With a `refusal` it answers only that.
void startHttp(Worker& worker, TcpStream stream, std::optional<Refusal> refusal);

} // namespace limner::net
