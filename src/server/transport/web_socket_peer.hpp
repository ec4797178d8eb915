#pragma once

#include "transport/route.hpp"

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

namespace limner::net {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;

/// Answers a handshake, and makes the connection a Line of the route's service.
void startWebSocket(Hub& hub, TcpSocket socket, Route& route, const HttpRequest& request, std::string_view room);

} // namespace limner::net
