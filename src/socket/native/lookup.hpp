#pragma once

#include "tcp_socket.hpp"

#include <future>
#include <string>

namespace limner::net {

/// Resolves a host's name. The system's call blocks, so it runs on a detached thread: Asio's own resolver would delay
/// the destruction of its io_context. The result for an IP address is ready at once.
std::future<os::ResolvedHost> lookUp(const std::string& host);

} // namespace limner::net
