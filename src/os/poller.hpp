#pragma once

#include "tcp_socket.hpp"

#include <memory>
#include <span>

namespace limner::os {

/// Finds which of many sockets have input, with one system call. It is edge-triggered: a socket is reported once each
/// time that input arrives.
class Poller {
public:
    struct Event {
        void* owner; ///< As given to add().
        bool hungUp; ///< The input has ended, or the socket has failed.
    };

    /// Throws std::system_error if the process has no descriptor to spare.
    Poller();
    Poller(const Poller&) = delete;
    Poller& operator=(const Poller&) = delete;
    ~Poller();

    /// False if the system refuses to watch the socket.
    bool add(TcpSocket::Handle socket, void* owner);
    /// Has the next poll() report the socket again if it still has unread input.
    void rearm(TcpSocket::Handle socket, void* owner);
    void remove(TcpSocket::Handle socket);

    /// Does not wait. The result lasts until the next call.
    std::span<const Event> poll();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace limner::os
