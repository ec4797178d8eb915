#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner::net {

/// An IPv6 address, or an IPv4 one as IPv6 maps it, so that a client is the same whichever way it is listened for.
struct IpAddress {
    std::array<std::uint8_t, 16> bytes{};

    static std::optional<IpAddress> parse(std::string_view text);

    bool isV4() const;
    bool isLoopback() const;
    /// With all but its first bits cleared.
    IpAddress prefix(int bits) const;
    /// What one subscriber has: an IPv4 address, or an IPv6 /64.
    IpAddress subscriber() const { return isV4() ? *this : prefix(64); }
    std::string text() const;

    auto operator<=>(const IpAddress&) const = default;
};

/// The proxies that are trusted to say who their client is. Loopback is always trusted.
class Proxies {
public:
    /// Such as "10.0.0.7, fd00::/8". Throws an Error that names what is neither an address nor a range.
    explicit Proxies(std::string_view list = {});

    bool has(const IpAddress& address) const;
    /// The client of a request that came from `peer` with this X-Forwarded-For. Each proxy appends to the list, so it
    /// is read from the end, and nothing before the first untrusted address is believed.
    IpAddress clientOf(IpAddress peer, std::string_view forwardedFor) const;

private:
    struct Range {
        IpAddress first;
        int bits;
    };

    std::vector<Range> ranges_;
};

} // namespace limner::net
