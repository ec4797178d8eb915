#pragma once

#include "native/tls.hpp"

#include <boost/beast/websocket/teardown.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace limner::net {

/// What a WebSocket runs on: TCP, with or without TLS. It is one type, since Beast takes long to compile for each.
/// The names in snake_case are those that Beast calls.
// NOLINTBEGIN(readability-identifier-naming)
class Channel {
public:
    using executor_type = TcpSocket::executor_type;

    TcpSocket socket;
    std::optional<ClientTls> tls;

    explicit Channel(boost::asio::io_context& io) : socket(io) {}

    executor_type get_executor() { return socket.get_executor(); }
    TcpSocket& next_layer() { return socket; }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        if (!tls) return socket.async_read_some(buffers, std::forward<Handler>(handler));
        boost::asio::mutable_buffer first;
        const auto end = boost::asio::buffer_sequence_end(buffers);
        for (auto each = boost::asio::buffer_sequence_begin(buffers); each != end && first.size() == 0; ++each)
            first = *each;
        tls->read(first, copyable(std::forward<Handler>(handler)));
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        if (!tls) return socket.async_write_some(buffers, std::forward<Handler>(handler));
        // A frame's header and its body then share a record.
        std::string bytes(std::min(boost::asio::buffer_size(buffers), ClientTls::longestWrite), '\0');
        boost::asio::buffer_copy(boost::asio::buffer(bytes), buffers);
        tls->write(std::move(bytes), copyable(std::forward<Handler>(handler)));
    }

    /// The close frames have crossed by now, so TLS has nothing to add.
    template <class Handler>
    friend void async_teardown(boost::beast::role_type role, Channel& channel, Handler&& handler) {
        boost::beast::websocket::async_teardown(role, channel.socket, std::forward<Handler>(handler));
    }

private:
    template <class Handler>
    static ClientTls::Done copyable(Handler handler) {
        return [held = std::make_shared<Handler>(std::move(handler))](boost::system::error_code fault,
                                                                      std::size_t size) { (*held)(fault, size); };
    }
};
// NOLINTEND(readability-identifier-naming)

} // namespace limner::net
