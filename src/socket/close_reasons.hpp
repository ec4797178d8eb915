// What the native and the browser's sockets share: their limits, and the reasons for which they close.
#pragma once

#include "client/network.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace limner::net {

inline constexpr const char* defaultServer = "ws://127.0.0.1:8080";
/// A socket that has more bytes than this waiting to leave is given up.
inline constexpr std::size_t maxUnsent = 16 << 20;

/// For a URL that can never work. The message leaves out the query.
Socket::CloseReason badAddress(std::string_view url,
                               std::string_view why = "expected one such as ws://example.com:8080");

Socket::CloseReason sendQueueFull();
Socket::CloseReason messageTooBig();
Socket::CloseReason notBinary();

/// Cuts off a URL's query, which may hold a secret seat.
inline std::string_view beforeQuery(std::string_view text) {
    return text.substr(0, text.find('?'));
}

} // namespace limner::net
