#pragma once

#include "host/handshake.hpp"
#include "protocol.hpp"

#include <string_view>

namespace limner::net {

/// The server's end of one client's connection. None of these calls a Service back.
class ClientConnection {
public:
    /// For its service to find its own record by, with no search for each message.
    void* record = nullptr;
    /// Queues one message. All that is queued leaves together, after the next Service::advance().
    virtual void send(std::string_view message) = 0;
    /// How many bytes are queued that the client is not taking.
    virtual std::size_t backlog() const = 0;
    /// Ends it, after what is queued. The service must forget it now, and will hear no more of it. A long reason is
    /// cut short.
    virtual void close(CloseCode code, std::string_view reason) = 0;

protected:
    ~ClientConnection() = default;
};

/// A protocol, apart from its sockets and its clock. `now` is in seconds, is above 0, and never goes back.
class Service {
public:
    virtual ~Service() = default;

    /// The line lasts until it is closed, by either end.
    virtual void opened(ClientConnection& connection, const Handshake& handshake, double now) = 0;
    virtual void received(ClientConnection& connection, std::string_view message, double now) = 0;
    /// `code` is the client's, or else that with which the server's own limits have ended it, or else Lost.
    virtual void closed(ClientConnection& connection, CloseCode code, double now) = 0;
    /// Does what is due. It is called many times a second while it is busy().
    virtual void advance(double now) = 0;
    /// Whether it has any line or room, so that time matters to it.
    virtual bool busy() const = 0;
};

} // namespace limner::net
