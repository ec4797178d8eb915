// Non-blocking stream sockets, host names and IP addresses.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace limner::os {

/// An IPv6 address. An IPv4 address is mapped into it, as ::ffff:a.b.c.d.
using IpBytes = std::array<std::uint8_t, 16>;

std::optional<IpBytes> parseIpAddress(const std::string& text);
/// Writes a mapped IPv4 address in the dotted form.
std::string formatIpAddress(const IpBytes& address);

struct ResolvedHost {
    std::vector<std::string> addresses; ///< Such as "::1", the best first.
    std::string problem;                ///< Why there are none.
};

/// Blocks while DNS answers, and cannot be interrupted.
ResolvedHost resolveHost(const std::string& host);

/// Owns a connected stream socket. No call blocks but wait(), and none raises a signal.
class TcpSocket {
public:
    using Handle = int;
    enum class Readiness : std::uint8_t { Readable, Writable };
    struct Transfer {
        std::size_t size = 0; ///< For a read with no error that need not wait, 0 is the end of the stream.
        bool mustWait = false;
        std::error_code error{};
    };

    TcpSocket() = default;
    /// Takes ownership of the handle.
    explicit TcpSocket(Handle handle) : handle_(handle) {}
    TcpSocket(TcpSocket&& other) noexcept : handle_(std::exchange(other.handle_, none)) {}
    TcpSocket& operator=(TcpSocket&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~TcpSocket();

    /// Starts to connect to one of resolveHost()'s addresses or, if `address` starts with a slash, to a Unix socket.
    /// After that, wait until the socket is writable, and check connectError().
    std::error_code startConnecting(const std::string& address, int port);
    std::error_code connectError() const;

    Handle handle() const { return handle_; }
    bool isOpen() const { return handle_ != none; }

    Transfer receive(std::span<char> buffer) const;
    Transfer send(std::string_view bytes) const;
    /// Tells the other end that nothing more will be sent.
    void finishSending() const;
    /// False if the time ran out.
    bool wait(Readiness readiness, std::chrono::milliseconds timeout) const {
        return wait(handle_, readiness, timeout);
    }
    /// The same for a socket that a library owns.
    static bool wait(Handle socket, Readiness readiness, std::chrono::milliseconds timeout);

    // These three are hints, so their failures are ignored.
    /// Sends small writes at once, without Nagle's algorithm.
    void disableDelay() const;
    /// Refuses writes while the system holds this many unsent bytes. Bytes in flight do not count.
    void limitUnsentBytes(int bytes) const;
    /// Lets the next write carry the acknowledgement of what is read next.
    void delayAcknowledgement() const;

private:
    static constexpr Handle none = -1;

    Handle handle_ = none;
};

} // namespace limner::os
