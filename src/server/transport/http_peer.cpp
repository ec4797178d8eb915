#include "transport/http_peer.hpp"

#include "http/url.hpp"
#include "transport/web_socket_peer.hpp"
#include "words.hpp"

#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include <array>
#include <ctime>

namespace limner::net {
namespace {

namespace http = boost::beast::http;

/// By hand, since strftime would follow a locale that the game has set.
std::string httpDate() {
    const std::time_t now = std::time(nullptr);
    std::tm utc{};
    gmtime_r(&now, &utc);
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.3s, %02d %.3s %d %02d:%02d:%02d GMT",
                  &"SunMonTueWedThuFriSat"[utc.tm_wday * 3], utc.tm_mday,
                  &"JanFebMarAprMayJunJulAugSepOctNovDec"[utc.tm_mon * 3], utc.tm_year + 1900, utc.tm_hour, utc.tm_min,
                  utc.tm_sec);
    return text.data();
}

class HttpPeer final : public Peer {
public:
    HttpPeer(Hub& hub, TcpSocket socket) : Peer(hub, std::move(socket)), in_(hub.limits.header) {}

    void read() {
        allowTime();
        keepAlive_ = false;
        parser_ = std::make_unique<Parser>();
        parser_->header_limit(hub.limits.header);
        http::async_read_header(socket, in_, *parser_, [self = shared<HttpPeer>()](ErrorCode failure, std::size_t) {
            if (!self->ending()) self->hear(failure);
        });
    }

private:
    using Parser = http::request_parser<http::empty_body>;

    void allowTime() {
        setAlarm(hub.limits.request);
        enlist(hub.visitors);
    }

    void hear(ErrorCode failure) {
        if (failure == http::error::header_limit || failure == http::error::buffer_overflow)
            return send(
                Answer::saying(431, "The header is larger than " + std::to_string(hub.limits.header) + " bytes."));
        const bool malformed = failure.category() == make_error_code(http::error::bad_method).category();
        if (failure && (!malformed || failure == http::error::end_of_stream)) return drop();
        if (failure) return send(Answer::saying(400, "This is not an HTTP request: " + failure.message() + "."));

        const HttpRequest& request = parser_->get();
        if (request.method() != http::verb::get && request.method() != http::verb::head)
            return send(Answer::saying(405, "Only GET and HEAD are allowed.", "Allow: GET, HEAD\r\n"));
        if (!parser_->is_done()) return send(Answer::saying(400, "A GET or a HEAD has no body."));

        std::string_view query = request.target();
        const std::string_view path = takeUntil(query, "?");
        if (boost::beast::websocket::is_upgrade(request)) return upgrade(path, query);
        keepAlive_ = request.version() == 11 && request.keep_alive();
        send(hub.site.answer({path, query, request[http::field::range], request[http::field::if_range],
                              request[http::field::if_none_match]}));
    }

    void upgrade(std::string_view path, std::string_view query) {
        const auto route = hub.routes.find(path);
        if (route == hub.routes.end()) return send(Answer::saying(404, "There is no WebSocket at this path."));
        if (in_.size() > 0) return send(Answer::saying(400, "A client must wait for the handshake's answer."));
        startWebSocket(hub, std::move(socket), *route->second, parser_->get(), queryValue(query, "room"));
    }

    void send(Answer answer) {
        const std::string_view reason = http::obsolete_reason(http::int_to_status(answer.status));
        queue("HTTP/1.1 " + std::to_string(answer.status) + ' ' + std::string(reason) + "\r\nDate: " + httpDate() +
              "\r\nCache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\n" + answer.headers);
        if (answer.status != 304)
            queue("Content-Length: " + std::to_string(answer.text.size() + answer.fileBytes) + "\r\n");
        queue(keepAlive_ ? "\r\n" : "Connection: close\r\n\r\n");
        answer_ = parser_->get().method() == http::verb::head ? Answer() : std::move(answer);
        queue(answer_.text);
        answering_ = true;
        sendPart();
    }

    void sendPart() {
        if (answer_.fileBytes > 0) {
            std::array<char, 64 << 10> part;
            const std::size_t wanted = std::min<std::uint64_t>(part.size(), answer_.fileBytes);
            // If the file has shrunk, only a broken connection can tell the client.
            if (std::fread(part.data(), 1, wanted, answer_.file.get()) != wanted) return drop();
            answer_.fileBytes -= wanted;
            queue({part.data(), wanted});
        }
        flush();
        progressed();
    }

    void progressed() override {
        if (unheard()) return drop();
        allowTime();
        if (blocked()) return;
        // Through the queue, so that a fast download does not hold up the rooms.
        asio::post(socket.get_executor(), [self = shared<HttpPeer>()] {
            if (!self->ending()) self->goOn();
        });
    }

    void goOn() {
        if (answer_.fileBytes > 0) return sendPart();
        answer_ = {};
        answering_ = false;
        shrink();
        keepAlive_ ? read() : end();
    }

    void alarm() override {
        if (answering_ || !parser_->got_some()) return drop();
        queue("HTTP/1.1 408 Request Timeout\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        end();
    }

    boost::beast::flat_buffer in_;
    std::unique_ptr<Parser> parser_; // each reads one request
    Answer answer_;
    bool answering_ = false;
    bool keepAlive_ = false;
};

} // namespace

void startHttp(Hub& hub, TcpSocket socket) {
    std::make_shared<HttpPeer>(hub, std::move(socket))->read();
}

} // namespace limner::net
