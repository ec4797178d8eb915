#pragma once

#include "http/endpoint.hpp"

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

// What the server reads out of a request's header.
namespace limner::net {

using HttpRequest = boost::beast::http::request<boost::beast::http::string_body>;

/// All of its X-Forwarded-For lines, as one list.
std::string forwardedFor(const HttpRequest& request);
/// Whether a proxy says that the client came to it by TLS. Nothing if it does not say.
std::optional<bool> forwardedSecurely(const HttpRequest& request);
/// Its Host, or else empty if that is not fit to stand in a URL.
std::string_view hostOf(const HttpRequest& request);

bool isUpgrade(const HttpRequest& request);
/// What is wrong with such a request as a WebSocket's handshake (RFC 6455, 4.2.1), if anything.
std::optional<Denial> checkHandshake(const HttpRequest& request);
/// The whole of the answer that accepts it.
std::string acceptHandshake(const HttpRequest& request);

/// What goes before an response's body.
std::string headOf(const HttpResponse& response, bool keepAlive);

} // namespace limner::net
