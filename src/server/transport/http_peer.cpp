#include "transport/http_peer.hpp"

#include "http/query.hpp"
#include "strings.hpp"
#include "transport/http_request.hpp"
#include "transport/transport.hpp"
#include "transport/web_socket_peer.hpp"
#include "transport/work_clock.hpp"

#include <boost/asio/post.hpp>
#include <boost/beast/http/parser.hpp>

#include <array>

namespace limner::net {
namespace {

namespace http = boost::beast::http;

Denial tooMany(Refusal cause) {
    return {cause, 429,
            cause == Refusal::AddressRate ? "This address is connecting too often."
                                          : "This address has too many connections open.",
            "Retry-After: 1\r\n"};
}

class HttpPeer final : public Peer {
public:
    HttpPeer(Worker& worker, TcpStream accepted)
        : Peer(worker, std::move(accepted)), server_(worker.server), from_(stream.address),
          fromProxy_(server_.proxies.has(from_)) {}

    void start(std::optional<Refusal> refusal) {
        if (refusal) {
            const Denial denial = tooMany(*refusal);
            worker.refused(denial.cause, from_, denial.reason);
            // A client that is over its limit gets no TLS handshake, and displaces no other connection.
            if (server_.certificate || worker.isCrowded()) return;
            const HttpResponse response = HttpResponse::withText(denial.status, denial.reason, denial.headers);
            stream.queue(headOf(response, false) + response.text);
            end();
            return markIdleOrder(false);
        }
        while (worker.isCrowded()) worker.httpConnections.front()->drop();
        if (server_.certificate) stream.secure(server_.certificate->newSession());
        nextRequest();
    }

private:
    using Parser = http::request_parser<http::string_body>;
    enum class Stage : std::uint8_t { Reading, Waiting, Answering };

    using Step = void (HttpPeer::*)();

    /// Charges a step's time to the client's address.
    void takeStep(Step step) {
        if (ending()) return;
        WorkClock clock;
        const AccountPtr before = account_;
        whenAllowed(step);
        const double seconds = clock.lap();
        if (Account* payer = (account_ ? account_ : before).get()) payer->httpTime.spend(seconds, clock.now());
    }

    /// The step waits while that address is overspent.
    void whenAllowed(Step step) {
        if (!account_ || !account_->httpTime.isOverspent(serverTime())) return (this->*step)();
        worker.postpone(account_, [self = shared<HttpPeer>(), step] { self->takeStep(step); });
    }

    void findAccount() { account_ = stream.lease ? server_.addresses.accountOf(stream.lease) : nullptr; }

    void allowTime() {
        setTimeout(server_.limits.request);
        markIdleOrder();
    }

    void nextRequest() {
        allowTime();
        stage_ = Stage::Reading;
        keepAlive_ = false;
        endpoint_ = nullptr;
        // The address behind a proxy is known only once the header has been read.
        fromProxy_ ? account_.reset() : findAccount();
        parser_ = std::make_unique<Parser>();
        parser_->header_limit(server_.limits.header);
        parser_->body_limit(server_.limits.body);
        parse();
    }

    void awaitInput() {
        if (inputClosed_) return end();
        await(Watch::wait_read, [this] { takeStep(&HttpPeer::takeInput); });
    }

    void takeInput() {
        const TcpStream::Input input = read();
        in_.append(input.bytes.data(), input.bytes.size());
        inputClosed_ = input.ended;
        flush(); // TLS's side of the handshake
        if (!ending()) parse();
    }

    void parse() {
        while (!parser_->is_done()) {
            if (in_.empty()) return awaitInput();
            const bool hadHeader = parser_->is_header_done();
            ErrorCode failure;
            in_.erase(0, parser_->put(asio::buffer(in_), failure));
            const bool wantsMore = failure == http::error::need_more;
            if (failure == http::error::header_limit || (wantsMore && in_.size() > server_.limits.header))
                return deny(431, "The header is larger than " + std::to_string(server_.limits.header) + " bytes.");
            if (wantsMore) return awaitInput();
            if (failure && failure != http::error::body_limit)
                return deny(400, "This is not an HTTP request: " + failure.message() + ".");

            if (const auto denial = hadHeader ? std::nullopt : checkHeader()) return deny(*denial);
            if (failure) return deny(413, "The body is larger than " + std::to_string(server_.limits.body) + " bytes.");
            if (!hadHeader) sendContinue();
        }
        whenAllowed(&HttpPeer::respond);
    }

    std::optional<Denial> checkHeader() {
        const HttpRequest& request = parser_->get();
        const std::string_view target = request.target();
        const auto endpoint = server_.endpoints.find(target.substr(0, target.find('?')));
        if (endpoint != server_.endpoints.end()) endpoint_ = &endpoint->second;

        if (const auto cause = fromProxy_ ? countForwarded() : std::nullopt) return tooMany(*cause);
        findAccount();
        if (server_.certificate && !stream.isSecure())
            return Denial{Refusal::Tls, 400, "This port speaks TLS. Use https: or wss:."};
        const bool isForGames = isUpgrade(request) || (endpoint_ && endpoint_->crossOrigin);
        if (isForGames && !server_.origins.allow(request[http::field::origin], hostOf(request)))
            return Denial{Refusal::Origin, 403, "This page's site is not among the server's --origins."};

        const http::verb method = request.method();
        const bool isPost = endpoint_ && endpoint_->isPost && !isUpgrade(request);
        const bool isPreflight = method == http::verb::options && endpoint_ && endpoint_->crossOrigin;
        if (isPost ? method == http::verb::post : method == http::verb::get || method == http::verb::head) {
            if (isPost || parser_->is_done()) return std::nullopt;
            return Denial{Refusal::BadRequest, 400, "A GET or a HEAD has no body."};
        }
        if (isPreflight) return std::nullopt;
        return Denial{Refusal::BadRequest, 405, isPost ? "Only POST is allowed." : "Only GET and HEAD are allowed.",
                      "Allow: " + methods() + "\r\n"};
    }

    // A proxy may bring many clients' requests on one connection.
    std::optional<Refusal> countForwarded() {
        const std::string hops = forwardedFor(parser_->get());
        const IpAddress client = server_.proxies.clientOf(from_, hops);
        if (client != std::exchange(stream.address, client)) stream.lease.reset();
        const bool isExempt = hops.empty() && from_.isLoopback() && !server_.limits.limitsLoopback;
        return isExempt || stream.lease ? std::nullopt : server_.count(stream);
    }

    void sendContinue() {
        const HttpRequest& request = parser_->get();
        if (parser_->is_done() || request.version() != 11 ||
            !equalsIgnoreCase(request[http::field::expect], "100-continue"))
            return;
        stream.queue("HTTP/1.1 100 Continue\r\n\r\n");
        flush();
    }

    std::string methods() const { return endpoint_ && endpoint_->isPost ? "POST" : "GET, HEAD"; }

    ApiCall callOf(const HttpRequest& request, std::string_view query) const {
        const bool secure = (fromProxy_ ? forwardedSecurely(request) : std::nullopt).value_or(stream.isSecure());
        const std::string_view host = hostOf(request);
        return {query, request.body(), request[http::field::authorization], stream.address.subscriber().text(),
                (secure ? "wss://" : "ws://") + std::string(host.empty() ? server_.authority : host)};
    }

    void respond() {
        const HttpRequest& request = parser_->get();
        std::string_view query = request.target();
        const std::string_view path = takeUntil(query, "?");
        if (isUpgrade(request)) return upgrade(path, callOf(request, query));
        keepAlive_ = request.version() == 11 && request.keep_alive();
        if (!endpoint_)
            return server_.site->respond({path, query, request[http::field::range], request[http::field::if_range],
                                          request[http::field::if_none_match], request[http::field::accept_encoding]},
                                         awaitReply());
        // The * does not cover Authorization.
        if (request.method() == http::verb::options)
            return send({204, "Access-Control-Allow-Methods: " + methods() +
                                  "\r\nAccess-Control-Allow-Headers: Authorization, Content-Type, *\r\n"
                                  "Access-Control-Max-Age: 7200\r\n"});
        endpoint_->respond(callOf(request, query), awaitReply());
    }

    Endpoint::Reply awaitReply() {
        stage_ = Stage::Waiting;
        allowTime();
        const std::weak_ptr<HttpPeer> weak = shared<HttpPeer>();
        return [weak, executor = worker.context.get_executor()](HttpResponse response) {
            asio::post(executor, [weak, response = std::move(response)]() mutable {
                if (const auto self = weak.lock(); self && !self->ending()) self->reply(std::move(response));
            });
        };
    }

    void reply(HttpResponse response) {
        if (response.status == 401) worker.refused(Refusal::Token, stream.address, "A request has no sound token.");
        send(std::move(response));
    }

    void upgrade(std::string_view path, const ApiCall& call) {
        const HttpRequest& request = parser_->get();
        const auto socketPath = server_.socketPaths.find(path);
        if (socketPath == server_.socketPaths.end()) return deny(404, "There is no WebSocket at this path.");
        if (!in_.empty()) return deny(400, "A client must wait for the handshake's answer.");
        if (const auto denial = checkHandshake(request)) return deny(*denial);
        if (!server_.addresses.upgrade(stream.lease, serverTime())) return deny(tooMany(Refusal::AddressRate));

        const auto& [upgradeCheck, routes] = socketPath->second;
        Handshake handshake{.room = queryValue(call.query, "room"),
                            .address = call.address,
                            .origin = call.origin,
                            .account = server_.addresses.accountOf(stream.lease)};
        if (const auto denial = upgradeCheck ? upgradeCheck(call, handshake) : std::nullopt) return deny(*denial);

        Route* route = routes[threadOfRoom(handshake.room, routes.size())];
        if (!route->policy.hasRooms) {
            const auto own =
                std::find_if(routes.begin(), routes.end(), [&](Route* each) { return &each->worker == &worker; });
            if (own != routes.end()) route = *own;
        }
        if (route->worker.isStuck()) return deny({Refusal::TryLater, 503, "The thread for that room is stuck."});
        stream.queue(acceptHandshake(request));
        WebSocketPeer::start(*route, release(), std::move(handshake));
    }

    void deny(int status, std::string reason) { deny({Refusal::BadRequest, status, std::move(reason)}); }
    void deny(const Denial& denial) {
        worker.refused(denial.cause, stream.address, denial.reason);
        send(HttpResponse::withText(denial.status, denial.reason, denial.headers));
    }

    void send(HttpResponse response) {
        if (endpoint_ && endpoint_->crossOrigin) response.headers += "Access-Control-Allow-Origin: *\r\n";
        stream.queue(headOf(response, keepAlive_));
        response_ = parser_->get().method() == http::verb::head ? HttpResponse() : std::move(response);
        stream.queue(response_.text);
        stage_ = Stage::Answering;
        sendPart();
    }

    void sendPart() {
        if (response_.fileBytes > 0) {
            std::array<char, 64 << 10> part;
            const std::size_t wanted = std::min<std::uint64_t>(part.size(), response_.fileBytes);
            // If the file has shrunk, only a broken connection can tell the client.
            if (std::fread(part.data(), 1, wanted, response_.file.get()) != wanted) return drop();
            response_.fileBytes -= wanted;
            stream.queue({part.data(), wanted});
        }
        flush();
        progressed();
    }

    void progressed() override {
        if (stage_ != Stage::Answering || ending()) return;
        if (stream.writeFailed()) return drop();
        allowTime();
        if (blocked()) return;
        // Through the queue, so that a fast download does not hold up the rooms.
        asio::post(worker.context, [self = shared<HttpPeer>()] { self->takeStep(&HttpPeer::continueResponse); });
    }

    void continueResponse() {
        if (response_.fileBytes > 0) return sendPart();
        response_ = {};
        stream.shrink();
        keepAlive_ ? nextRequest() : end();
    }

    void onTimeout() override {
        if (stage_ != Stage::Reading || !parser_->got_some()) return drop();
        worker.refused(Refusal::Timeout, stream.address, "The request did not come in time.");
        stream.queue(headOf({408}, false));
        end();
    }

    ServerState& server_;
    IpAddress from_;
    bool fromProxy_;
    AccountPtr account_; // null for a client that has no limits, or is not yet known
    std::string in_;
    std::unique_ptr<Parser> parser_; // each reads one request
    const Endpoint* endpoint_ = nullptr;
    HttpResponse response_;
    Stage stage_ = Stage::Reading;
    bool keepAlive_ = false;
    bool inputClosed_ = false;
};

} // namespace

void startHttp(Worker& worker, TcpStream stream, std::optional<Refusal> refusal) {
    std::make_shared<HttpPeer>(worker, std::move(stream))->start(refusal);
}

} // namespace limner::net
