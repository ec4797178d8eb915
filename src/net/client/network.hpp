#pragma once

#include "protocol.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace limner::net {

/// A client's WebSocket, for binary messages. No call blocks or throws.
class Socket {
public:
    struct CloseReason {
        CloseCode code = CloseCode::Lost; ///< Broken, if the address can never work.
        std::string reason;               ///< From the server or the system.

        std::string description() const { return reason.empty() ? "the connection was lost" : reason; }
    };

    virtual ~Socket() = default;

    /// Sends the message at once, or as soon as the socket is open.
    virtual void send(std::string_view message) = 0;
    /// The next message that has come, if any.
    virtual std::optional<std::string> receive() = 0;
    /// Why the socket closed. Nothing until it has closed and receive() has returned every message.
    virtual std::optional<CloseReason> ending() = 0;
    /// Sends a close frame after any queued messages. The socket may be destroyed straight away.
    virtual void close(CloseCode code) = 0;
};

/// The browser tab that a page is in.
class Tab {
public:
    /// The page is being reloaded, closed, or put in the back-forward cache. It cannot tell which.
    std::function<void()> onPageHide;
    /// The page has come back from that cache.
    std::function<void()> onPageShow;

    /// The bytes that a page with the same path last wrote in this tab. Empty if storage is blocked.
    virtual std::string read() = 0;
    virtual void write(std::string_view bytes) = 0;
    /// In seconds, on a clock that all pages share.
    virtual double date() = 0;

protected:
    ~Tab() = default;
};

/// The services that a client needs from its platform.
class Network {
public:
    /// A browser stops a hidden page's frames, so there this is called for each socket event, and once a second. It is
    /// never called from inside the engine, and may destroy sockets.
    std::function<void()> wake;

    virtual ~Network() = default;

    /// `url` is ws: or wss:. The network outlives the socket.
    virtual std::unique_ptr<Socket> dial(const std::string& url) = 0;
    /// In seconds, from any start.
    virtual double now() = 0;
    /// The server to use when none is named, such as "ws://127.0.0.1:8080". Empty if there is none.
    virtual std::string home() = 0;
    /// Null outside a browser.
    virtual Tab* tab() { return nullptr; }
    /// Called as each of the client's ticks begins. A real network has a clock of its own.
    virtual void passTime(double /*seconds*/) {}
};

/// The platform's real network. It is defined in src/socket.
std::unique_ptr<Network> openNetwork();
/// Wraps a network in the delay that --lag asks for.
std::unique_ptr<Network> withLag(std::unique_ptr<Network> network, int ms);

} // namespace limner::net
