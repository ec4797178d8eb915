#pragma once

#include "http/site.hpp"
#include "limits.hpp"
#include "log.hpp"

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include <chrono>
#include <list>
#include <map>

namespace limner::net {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
// With the executor named, no operation pays for a type-erased one.
using Executor = asio::io_context::executor_type;
using TcpSocket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Clock = std::chrono::steady_clock;
using Alarm = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;

inline Clock::duration lasting(double seconds) {
    return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

class Peer;
class Route;

/// What the connections of one thread share.
struct Hub {
    using Peers = std::list<Peer*>;

    Log& log;
    Limits limits;
    Site site{""};
    std::map<std::string, Route*, std::less<>> routes{};
    Peers sockets{};  ///< The open WebSockets.
    Peers visitors{}; ///< All the rest, from the one that has been idle longest.
};

} // namespace limner::net
