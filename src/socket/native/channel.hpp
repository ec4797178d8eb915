#pragma once

#include "native/tls.hpp"

#include <boost/beast/core/role.hpp>

#include <array>
#include <optional>
#include <utility>

namespace limner::net {

/// The stream beneath a WebSocket: TCP, with or without TLS. Beast calls it with dozens of buffer and handler types.
/// It erases those types, so that Asio's operations are compiled only once, which takes far less time.
class Channel {
public:
    TcpSocket socket;
    std::optional<ClientTls> tls;

    explicit Channel(boost::asio::io_context& io) : socket(io) {}

    // NOLINTBEGIN(readability-identifier-naming): the names that Beast calls
    using executor_type = TcpSocket::executor_type;

    executor_type get_executor() { return socket.get_executor(); }
    TcpSocket& next_layer() { return socket; }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler handler) {
        const auto parts = firstParts<boost::asio::mutable_buffer>(buffers);
        read(parts, Completion(std::move(handler)));
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler handler) {
        const auto parts = firstParts<boost::asio::const_buffer>(buffers); // the handler may own the sequence
        write(parts, Completion(std::move(handler)));
    }

    /// The close frames have been exchanged by now, so TLS needs no shutdown of its own.
    template <class Handler>
    friend void async_teardown(boost::beast::role_type role, Channel& channel, Handler handler) {
        channel.tearDown(role, Completion([handler = std::move(handler)](boost::system::error_code error,
                                                                         std::size_t) mutable { handler(error); }));
    }
    // NOLINTEND(readability-identifier-naming)

private:
    /// Enough for a frame's header and payload, or for the lines of a handshake. Any operation may be partial.
    template <class Buffer>
    using Parts = std::array<Buffer, 16>;

    template <class Buffer, class Buffers>
    static Parts<Buffer> firstParts(const Buffers& buffers) {
        Parts<Buffer> parts;
        std::size_t count = 0;
        const auto end = boost::asio::buffer_sequence_end(buffers);
        for (auto each = boost::asio::buffer_sequence_begin(buffers); each != end && count < parts.size(); ++each)
            if (const Buffer part = *each; part.size() > 0) parts[count++] = part;
        return parts;
    }

    void read(const Parts<boost::asio::mutable_buffer>& into, Completion done);
    void write(const Parts<boost::asio::const_buffer>& bytes, Completion done);
    void tearDown(boost::beast::role_type role, Completion done);
};

} // namespace limner::net
