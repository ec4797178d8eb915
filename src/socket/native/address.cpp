#include "native/address.hpp"

#include "native/url.hpp"

namespace limner::net {

std::optional<Address> Address::parse(std::string_view text) {
    constexpr std::size_t longest = 2048;
    const std::optional<Url> url = text.size() <= longest ? Url::parse(text) : std::nullopt;
    if (!url || !url->hasUsableHost() || url->hasUserInfo || url->hasFragment) return std::nullopt;
    const bool secure = url->scheme == "wss";
    if (!secure && url->scheme != "ws") return std::nullopt;
    const auto port = static_cast<std::uint16_t>(url->port.value_or(secure ? 443 : 80));
    return Address{secure, url->authority, url->host, port, url->target()};
}

} // namespace limner::net
