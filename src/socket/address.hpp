#pragma once

#include "client/network.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace limner::net {

inline constexpr const char* defaultServer = "ws://127.0.0.1:8080";
/// A socket that has more bytes than this waiting to leave is given up.
inline constexpr std::size_t maxUnsent = 16 << 20;

/// A WebSocket's URL, in its parts. A browser would take more, such as a relative one, but a game's addresses are to
/// mean the same everywhere.
struct Address {
    bool secure = false;
    std::string authority; ///< The host and the port, as they were written.
    std::string host;      ///< Without the brackets of IPv6.
    std::uint16_t port = 0;
    std::string target; ///< The path and the query.

    static std::optional<Address> parse(std::string_view url);
};

/// How a socket ends whose URL can never work. It quotes no query.
Socket::CloseReason badAddress(std::string_view url,
                               std::string_view why = "expected one such as ws://example.com:8080");

/// How one ends that passes a limit, or is sent text.
Socket::CloseReason sendQueueFull();
Socket::CloseReason messageTooBig();
Socket::CloseReason notBinary();

} // namespace limner::net
