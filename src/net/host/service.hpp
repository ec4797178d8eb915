#pragma once

#include "host/handshake.hpp"
#include "protocol.hpp"

#include <string_view>

namespace limner::net {

/// The server's end of one client's connection. No method calls back into a Service.
class ClientConnection {
public:
    /// The service's own record of this connection, which saves a look-up for each message.
    void* record = nullptr;
    /// Queues one message. The queue is written after the next Service::advance().
    virtual void send(std::string_view message) = 0;
    /// The queued bytes that the client is not reading.
    virtual std::size_t backlog() const = 0;
    /// Closes the connection after the queued messages. The service must forget it now, and gets no closed() call. A
    /// long reason is truncated.
    virtual void close(CloseCode code, std::string_view reason) = 0;

protected:
    ~ClientConnection() = default;
};

/// A protocol, without sockets or a clock. `now` is in seconds, is above 0, and never goes back.
class Service {
public:
    virtual ~Service() = default;

    /// The connection lasts until it is closed, by either end.
    virtual void opened(ClientConnection& connection, const Handshake& handshake, double now) = 0;
    virtual void received(ClientConnection& connection, std::string_view message, double now) = 0;
    /// `code` is the client's close code, or the one with which the server enforced a limit, or else Lost.
    virtual void closed(ClientConnection& connection, CloseCode code, double now) = 0;
    /// Does what is due. It is called many times a second while it is busy().
    virtual void advance(double now) = 0;
    /// Whether it has any connection or room, and so needs advance().
    virtual bool busy() const = 0;
    /// The server is about to stop. This is the last chance to run a game's code, and it may take a second or so.
    virtual void finish() {}
};

} // namespace limner::net
