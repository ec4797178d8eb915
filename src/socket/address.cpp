#include "address.hpp"

#include "words.hpp"

#include <algorithm>

namespace limner::net {
namespace {

/// Whether it has some characters, and only digits, the letters up to `lastLetter`, and `signs`.
bool isSpeltWith(std::string_view text, char lastLetter, std::string_view signs) {
    return !text.empty() && std::all_of(text.begin(), text.end(), [&](char c) {
        return (c >= '0' && c <= '9') || (lowerCase(c) >= 'a' && lowerCase(c) <= lastLetter) ||
               signs.find(c) != std::string_view::npos;
    });
}

/// 0 if it is no port.
std::uint16_t portNumber(std::string_view digits) {
    if (digits.size() > 5 || !isSpeltWith(digits, 0, "")) return 0;
    int port = 0;
    for (const char digit : digits) port = port * 10 + (digit - '0');
    return port > 65535 ? 0 : static_cast<std::uint16_t>(port);
}

} // namespace

std::optional<Address> Address::parse(std::string_view url) {
    constexpr std::size_t longest = 2048;
    // Parts of it go into an HTTP request as they are.
    const auto isPlain = [](char c) { return c > ' ' && c <= '~' && c != '#'; };
    if (url.size() > longest || !std::all_of(url.begin(), url.end(), isPlain)) return std::nullopt;

    Address address;
    const std::string_view scheme = takeUntil(url, ":");
    address.secure = sameWord(scheme, "wss");
    if ((!address.secure && !sameWord(scheme, "ws")) || !url.starts_with("//")) return std::nullopt;
    url.remove_prefix(2);

    const std::string_view authority = url.substr(0, url.find_first_of("/?"));
    url.remove_prefix(authority.size());
    address.authority = authority;
    address.target = std::string(url.starts_with('/') ? 0 : 1, '/').append(url);

    std::string_view host = authority;
    address.port = address.secure ? 443 : 80;
    if (const std::size_t colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
        address.port = portNumber(host.substr(colon + 1));
        host = host.substr(0, colon);
    }
    const bool bracketed = host.starts_with('[') && host.ends_with(']');
    if (bracketed) host = host.substr(1, host.size() - 2);
    address.host = host;
    const bool isHost = bracketed ? isSpeltWith(host, 'f', ":.") : isSpeltWith(host, 'z', "-._");
    if (!isHost || address.port == 0) return std::nullopt;
    return address;
}

Socket::CloseReason badAddress(std::string_view url, std::string_view why) {
    // A query may hold a seat. A browser's own words may quote the address too.
    const auto beforeQuery = [](std::string_view text) { return text.substr(0, text.find('?')); };
    return {CloseCode::Broken,
            "the address " + inQuotes(beforeQuery(url)) + " cannot be used: " + std::string(beforeQuery(why))};
}

Socket::CloseReason sendQueueFull() {
    return {CloseCode::Lost, "more than " + integerText(maxUnsent >> 20) + " MB were waiting to be sent"};
}

Socket::CloseReason messageTooBig() {
    return {CloseCode::TooBig,
            "the server sent a message of more than " + integerText(limit::serverPacket >> 20) + " MB"};
}

Socket::CloseReason notBinary() {
    return {CloseCode::WrongData, "the server sent text, where Limner's protocol is binary"};
}

} // namespace limner::net
