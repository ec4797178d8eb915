#pragma once

#include "outbound/outbound_stream.hpp"

namespace limner::net {

struct HttpUrl {
    Destination destination{};
    std::string authority{}; ///< The host and port, as they were written.
    std::string target{};    ///< The path and query.

    /// Whether the text starts with http:// or https://.
    static bool hasHttpScheme(std::string_view text);
    /// Takes http:// only for loopback. Throws an Error that quotes none of the URL, since a query may hold a secret.
    static HttpUrl parse(std::string_view text);
};

struct HttpDocument {
    std::string body{};
    std::optional<double> freshFor{}; ///< Seconds, if Cache-Control has a max-age.
};

/// Blocks until it has the whole of an answer whose status is 200, and otherwise throws an Error that gives the cause.
/// It follows no redirect and uses no proxy.
HttpDocument httpGet(const HttpUrl& url, std::size_t longestBody, OutboundStream::Clock::duration timeout,
                     const std::stop_token& stop);

} // namespace limner::net
