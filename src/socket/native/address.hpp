#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace limner::net {

/// The parts of a ws: or wss: URL.
struct Address {
    bool secure = false;
    std::string authority; ///< The host and the port, as they were written.
    std::string host;      ///< Without the brackets of an IPv6 address.
    std::uint16_t port = 0;
    std::string target; ///< The path and the query.

    static std::optional<Address> parse(std::string_view text);
};

} // namespace limner::net
