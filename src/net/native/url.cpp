#include "native/url.hpp"

#include "strings.hpp"

#include <boost/url/parse.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/url_view.hpp>

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace limner::net {
namespace {

/// Boost 1.81's port_number() misses some overflows, and reads 80800 as 15264.
int portNumber(std::string_view digits) {
    std::uint16_t port = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), port);
    return port;
}

} // namespace

std::optional<Url> Url::parse(std::string_view text) {
    const auto parsed = boost::urls::parse_uri(text);
    if (!parsed || !parsed->has_authority() || parsed->host_type() == boost::urls::host_type::ipvfuture)
        return std::nullopt;

    // Boost 1.81 takes anything that follows a valid authority for a path, even if it does not start with a slash.
    if (!parsed->encoded_path().empty() && !parsed->is_path_absolute()) {
        if (parsed->host_type() != boost::urls::host_type::ipv4) return std::nullopt;
        // The host may be a name such as 10.0.0.1.example.com, which parses correctly if it starts with a letter.
        const auto hostStart = static_cast<std::size_t>(parsed->encoded_host().data() - text.data());
        std::string lettered(text);
        lettered[hostStart] = 'x';
        std::optional<Url> url = parse(lettered);
        if (url) url->host[0] = url->authority[0] = text[hostStart];
        return url;
    }

    const auto copy = [](auto part) { return std::string(part.begin(), part.end()); };
    Url url{.scheme = copy(parsed->scheme()),
            .authority = copy(parsed->encoded_host_and_port()),
            .host = copy(parsed->encoded_host_address()),
            .port = parsed->has_port() ? std::optional<int>(portNumber(parsed->port())) : std::nullopt,
            .path = copy(parsed->encoded_path()),
            .query = parsed->has_query() ? std::optional(copy(parsed->encoded_query())) : std::nullopt,
            .hasUserInfo = parsed->has_userinfo(),
            .hasFragment = parsed->has_fragment()};
    std::transform(url.scheme.begin(), url.scheme.end(), url.scheme.begin(), lowerCase);
    return url;
}

bool Url::hasUsableHost() const {
    // RFC 3986 allows these characters in a host, but DNS does not.
    return !host.empty() && host.find_first_of("%~!$&'()*+,;=") == std::string::npos && port != 0;
}

std::optional<std::string> percentDecoded(std::string_view text) {
    const auto encoded = boost::urls::make_pct_string_view(text);
    return encoded ? std::optional(encoded->decode()) : std::nullopt;
}

} // namespace limner::net
