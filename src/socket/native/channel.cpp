#include "native/channel.hpp"

#include <boost/beast/websocket/teardown.hpp>

#include <algorithm>

namespace limner::net {

void Channel::read(const Parts<boost::asio::mutable_buffer>& into, Completion done) {
    if (tls) return tls->read(into.front(), std::move(done));
    socket.async_read_some(into.front(), std::move(done));
}

void Channel::write(const Parts<boost::asio::const_buffer>& bytes, Completion done) {
    if (!tls) return socket.async_write_some(bytes, std::move(done));
    // Joined, so that a frame's header and payload share a TLS record.
    std::string joined(std::min(boost::asio::buffer_size(bytes), ClientTls::longestWrite), '\0');
    boost::asio::buffer_copy(boost::asio::buffer(joined), bytes);
    tls->write(std::move(joined), std::move(done));
}

void Channel::tearDown(boost::beast::role_type role, Completion done) {
    boost::beast::websocket::async_teardown(role, socket, std::move(done));
}

} // namespace limner::net
