#include "transport/web_socket_peer.hpp"

#include "transport/frame.hpp"

#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace limner::net {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

/// Beast makes the handshake, and reads and checks the frames. It would write each message with a call of its own, so
/// frames are queued here instead, and leave together.
class WebSocketPeer final : public Peer, public Line {
public:
    WebSocketPeer(Hub& hub, TcpSocket socket, Route& route)
        : Peer(hub, std::move(socket)), route_(route), stream_(*this),
          messages_(route.terms.messageRate, route.terms.messageRate * route.terms.burst),
          bytes_(route.terms.byteRate, route.terms.byteRate * route.terms.burst) {}

    void start(const HttpRequest& request, std::string_view room) {
        stream_.set_option(websocket::stream_base::decorator(
            [](websocket::response_type& response) { response.set(beast::http::field::server, "Limner"); }));
        ErrorCode refused;
        stream_.accept(request, refused);
        if (refused) return end();
        // A page cannot see the status of a failed handshake, but it can see why a WebSocket closed.
        if (hub.sockets.size() >= hub.limits.sockets) return refuse(Farewell::TryLater, "the server is full");
        flush();

        stream_.read_message_max(route_.terms.message);
        stream_.control_callback([this](websocket::frame_type type, beast::string_view payload) {
            if (type != websocket::frame_type::close && admit() && type == websocket::frame_type::ping)
                queueFrame(Opcode::Pong, payload);
        });
        enlist(hub.sockets);
        setAlarm(hub.limits.beat);
        served_ = true;
        route_.service.opened(*this, {std::string(room)}, serverTime());
        route_.wake();
        read();
    }

    void send(std::string_view message) override {
        queueFrame(route_.terms.binary ? Opcode::Binary : Opcode::Text, message);
    }
    std::size_t backlog() const override { return blocked() ? queued() : 0; }
    void close(Farewell code, std::string_view reason) override {
        served_ = false;
        hangUp(code, reason);
    }
    void stop() override { hangUp(Farewell::GoingAway, "the server is stopping"); }

private:
    /// The stream under Beast. Of what Beast writes, only the handshake's answer is kept, which is all that it writes
    /// synchronously. The rest are pongs and close frames, and ours give a reason.
    // NOLINTBEGIN(readability-identifier-naming): Asio's and Beast's names
    struct Wire {
        using executor_type = Executor;

        explicit Wire(WebSocketPeer& peer) : peer(peer) {}
        Executor get_executor() const { return peer.socket.get_executor(); }

        template <class Buffers, class Handler>
        void async_read_some(const Buffers& buffers, Handler handler) {
            if (peer.ending()) return complete(std::move(handler), ErrorCode(asio::error::operation_aborted), 0U);
            peer.socket.async_read_some(buffers, [self = peer.shared<WebSocketPeer>(), handler = std::move(handler)](
                                                     ErrorCode failure, std::size_t size) mutable {
                self->heard(size);
                handler(failure, size);
            });
        }
        template <class Buffers, class Handler>
        void async_write_some(const Buffers& buffers, Handler handler) {
            complete(std::move(handler), ErrorCode(), asio::buffer_size(buffers));
        }
        template <class Buffers>
        std::size_t write_some(const Buffers& buffers, ErrorCode& failure) {
            failure = {};
            for (const asio::const_buffer part : beast::buffers_range_ref(buffers))
                peer.queue({static_cast<const char*>(part.data()), part.size()});
            return asio::buffer_size(buffers);
        }
        // Beast asks for these, and calls none of them.
        template <class Buffers>
        std::size_t write_some(const Buffers&);
        template <class Buffers>
        std::size_t read_some(const Buffers&);
        template <class Buffers>
        std::size_t read_some(const Buffers&, ErrorCode&);

        // The peer ends the connection itself, once the read has told it why.
        template <class Handler>
        friend void async_teardown(beast::role_type /*role*/, Wire& wire, Handler handler) {
            wire.complete(std::move(handler), ErrorCode());
        }
        friend void teardown(beast::role_type /*role*/, Wire& /*wire*/, ErrorCode& failure) { failure = {}; }
        friend void beast_close_socket(Wire& wire) { wire.close(); }
        void close() { peer.drop(); }

        template <class Handler, class... Results>
        void complete(Handler handler, Results... results) {
            asio::post(get_executor(), beast::bind_front_handler(std::move(handler), results...));
        }

        WebSocketPeer& peer;
    };
    // NOLINTEND(readability-identifier-naming)

    // One read is always pending, and its end is the only place that tells the service of the line's.
    void read() {
        stream_.async_read(message_, [self = shared<WebSocketPeer>()](ErrorCode failure, std::size_t) {
            failure ? self->fail(failure) : self->deliver();
            if (!self->ending()) return self->read();
            if (std::exchange(self->served_, false)) self->route_.service.closed(*self, self->farewell_, serverTime());
        });
    }

    void deliver() {
        if (!admit()) return;
        if (stream_.got_binary() != route_.terms.binary)
            return refuse(Farewell::WrongData,
                          route_.terms.binary ? "messages here are binary" : "messages here are text");
        route_.service.received(*this, {static_cast<const char*>(message_.data().data()), message_.size()},
                                serverTime());
        message_.clear();
        constexpr std::size_t kept = 4096;
        if (message_.capacity() > kept) message_.shrink_to_fit();
    }

    void fail(ErrorCode failure) {
        if (ending()) return;
        if (failure == websocket::error::closed) {
            // A page's close() gives no code unless it is asked to.
            const std::uint16_t code = stream_.reason().code;
            return hangUp(code == websocket::close_code::none ? Farewell::Leaving : static_cast<Farewell>(code), "");
        }
        if (failure == websocket::error::message_too_big)
            return refuse(Farewell::TooBig,
                          "a message is larger than " + std::to_string(route_.terms.message) + " bytes");
        if (failure == websocket::error::bad_frame_payload) return refuse(Farewell::BadText, "a message is not UTF-8");
        if (failure == websocket::condition::protocol_violation) return refuse(Farewell::Broken, failure.message());
        drop();
    }

    void heard(std::size_t size) {
        silentBeats_ = 0;
        if (!bytes_.spend(size, serverTime())) refuseFlood(route_.terms.byteRate, " bytes a second");
    }

    /// Counts a message, a ping or a pong.
    bool admit() {
        if (!messages_.spend(1, serverTime())) refuseFlood(route_.terms.messageRate, " messages a second");
        return !ending();
    }

    // Beats are counted, and not seconds, so that a server which was itself held up does not blame its clients.
    void alarm() override {
        if (++silentBeats_ >= hub.limits.silentBeats) return drop();
        setAlarm(hub.limits.beat);
        shrink();
        if (silentBeats_ >= 2) queueFrame(Opcode::Ping, "");
    }

    // A ping may be waiting behind a long message.
    void progressed() override { silentBeats_ = 0; }

    void queueFrame(Opcode opcode, std::string_view payload) {
        if (ending()) return;
        if (queued() > route_.terms.backlog)
            return refuse(Farewell::TryLater, "the client is too far behind in reading");
        // With anything queued, either this was done already or the system is being waited for.
        if (queued() == 0) route_.flushAfterAdvance(shared_from_this());
        queue(FrameHeader(opcode, payload.size()).bytes());
        queue(payload);
    }

    void refuseFlood(double rate, const char* unit) {
        refuse(Farewell::Flood, "more than " + std::to_string(static_cast<std::uint64_t>(rate)) + unit);
    }

    void refuse(Farewell code, const std::string& reason) {
        if (ending()) return;
        ErrorCode unknown;
        hub.log.write("closing a connection from " + socket.remote_endpoint(unknown).address().to_string() + ": " +
                      reason);
        hangUp(code, reason);
    }

    void hangUp(Farewell code, std::string_view reason) {
        if (ending()) return;
        farewell_ = code;
        if (code == Farewell::Lost) return drop();
        const std::string payload = closePayload(code, reason);
        queue(FrameHeader(Opcode::Close, payload.size()).bytes());
        queue(payload);
        end();
    }

    Route& route_;
    websocket::stream<Wire, false> stream_;
    beast::flat_buffer message_;
    Allowance messages_;
    Allowance bytes_;
    int silentBeats_ = 0;
    bool served_ = false; // the service has this line
    Farewell farewell_ = Farewell::Lost;
};

} // namespace

void startWebSocket(Hub& hub, TcpSocket socket, Route& route, const HttpRequest& request, std::string_view room) {
    std::make_shared<WebSocketPeer>(hub, std::move(socket), route)->start(request, room);
}

} // namespace limner::net
