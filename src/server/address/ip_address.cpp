#include "address/ip_address.hpp"

#include "strings.hpp"
#include "tcp_socket.hpp"

#include <algorithm>
#include <charconv>

namespace limner::net {
namespace {

constexpr IpAddress mappedV4{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}};
constexpr std::size_t v4Start = 12;

/// Some proxies write "192.0.2.1:4711" or "[2001:db8::1]:4711".
std::string_view withoutPort(std::string_view hop) {
    if (hop.starts_with('[')) return hop.substr(1, hop.find(']') - 1);
    return hop.find(':') == hop.rfind(':') ? hop.substr(0, hop.find(':')) : hop;
}

} // namespace

std::optional<IpAddress> IpAddress::parse(std::string_view text) {
    const std::optional<os::IpBytes> parsed = os::parseIpAddress(std::string(text));
    return parsed ? std::optional(IpAddress{*parsed}) : std::nullopt;
}

bool IpAddress::isV4() const {
    return prefix(8 * v4Start) == mappedV4;
}

bool IpAddress::isLoopback() const {
    return isV4() ? bytes[v4Start] == 127 : prefix(127) == IpAddress() && bytes.back() == 1;
}

IpAddress IpAddress::prefix(int bits) const {
    IpAddress result = *this;
    for (std::uint8_t& byte : result.bytes) {
        byte &= 0xff00 >> std::clamp(bits, 0, 8);
        bits -= 8;
    }
    return result;
}

std::string IpAddress::text() const {
    return os::formatIpAddress(bytes);
}

Proxies::Proxies(std::string_view list) {
    while (!list.empty()) {
        const std::string_view item = trimmed(takeUntil(list, ","));
        std::string_view length = item;
        const std::string_view written = takeUntil(length, "/");
        const int width = written.find(':') == std::string_view::npos ? 32 : 128;
        int bits = written == item ? width : -1;
        const bool isWhole =
            std::from_chars(length.data(), length.data() + length.size(), bits).ptr == length.data() + length.size();
        const auto address = IpAddress::parse(written);
        if (!address || !isWhole || bits < 0 || bits > width)
            throw Error("the proxy is " + inQuotes(item) + "; expected an address or a range, such as 10.0.0.0/8");
        bits += 128 - width;
        ranges_.push_back({address->prefix(bits), bits});
    }
}

bool Proxies::has(const IpAddress& address) const {
    const auto holds = [&](const Range& range) { return address.prefix(range.bits) == range.first; };
    return address.isLoopback() || std::any_of(ranges_.begin(), ranges_.end(), holds);
}

IpAddress Proxies::clientOf(IpAddress peer, std::string_view forwardedFor) const {
    while (has(peer) && !forwardedFor.empty()) {
        const std::size_t comma = forwardedFor.rfind(',');
        const auto hop = IpAddress::parse(withoutPort(trimmed(forwardedFor.substr(comma + 1))));
        if (!hop) break;
        peer = *hop;
        forwardedFor = forwardedFor.substr(0, comma == std::string_view::npos ? 0 : comma);
    }
    return peer;
}

} // namespace limner::net
