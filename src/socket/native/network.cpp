// The desktop's WebSockets. They run on the game's thread, and each call polls for I/O without blocking.
#include "client/network.hpp"

#include "close_reasons.hpp"
#include "environment.hpp"
#include "native/address.hpp"
#include "native/channel.hpp"
#include "native/lookup.hpp"
#include "native/shared_network.hpp"
#include "strings.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <chrono>
#include <deque>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <thread>
#include <vector>

namespace limner::net {
namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using Clock = std::chrono::steady_clock;
using ErrorCode = boost::system::error_code;
using Tcp = asio::ip::tcp;

/// How long a destroyed socket continues its close handshake, and how long a network's destructor waits for that.
/// Closing sooner would reset the connection, and the server might lose what it has not read.
constexpr std::chrono::seconds closeTimeout{5};
constexpr std::chrono::milliseconds longestExit{300};
/// While so many bytes or messages wait for the game, no more are read.
constexpr std::size_t maxUnreadBytes = 1 << 20;
constexpr std::size_t maxUnreadMessages = 4096;
/// The most Asio handlers in one poll. Thousands of sockets may never all be idle, and their clients must get to send.
constexpr int maxInTurn = 1024;

template <class Future>
bool isReady(const Future& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

/// One connection. Its operations keep it alive until they have finished.
class WebSocketClient : public std::enable_shared_from_this<WebSocketClient> {
public:
    /// Called when a message arrives or the connection ends.
    std::function<void()> onEvent;

    /// `trust` is for a secure address.
    WebSocketClient(asio::io_context& io, Address address, TrustStore trust)
        : stream_(io), address_(std::move(address)), trust_(std::move(trust)), hosts_(lookUp(address_.host)) {
        stream_.binary(true);
        stream_.auto_fragment(false);
        stream_.read_message_max(limit::serverPacket);
    }

    /// Starts any operation that is possible and not yet running.
    void proceed() {
        if (ending_) return;
        if (hosts_.valid() && isReady(hosts_) && (!address_.secure || isReady(trust_))) {
            const os::ResolvedHost found = hosts_.get();
            untried_.assign(found.addresses.begin(), found.addresses.end());
            connect(found.problem);
        }
        if (!open_) return;
        if (!reading_ && inboxBytes_ < maxUnreadBytes && inbox_.size() < maxUnreadMessages) read();
        if (!writing_) write();
    }

    void send(std::string_view message) {
        if (ending_ || closeCode_) return;
        outboxBytes_ += message.size();
        if (outboxBytes_ > maxUnsent) return end(sendQueueFull());
        outbox_.emplace_back(message);
    }

    std::optional<std::string> receive() {
        if (inbox_.empty()) return std::nullopt;
        std::string message = std::move(inbox_.front());
        inbox_.pop_front();
        inboxBytes_ -= message.size();
        return message;
    }

    void close(CloseCode code) {
        if (closeCode_) return;
        closeCode_ = code;
        // What was queued on a connection that is given up must not arrive after its successor's.
        if (code == CloseCode::Abandoned && !open_) end({code, ""});
    }

    /// Only the first ending counts.
    void end(Socket::CloseReason ending) {
        if (!ending_) ending_ = std::move(ending);
        hangUp();
        if (onEvent) onEvent();
    }

    std::optional<Socket::CloseReason> ending() const { return inbox_.empty() ? ending_ : std::nullopt; }
    bool hasMessage() const { return !inbox_.empty(); }
    bool isClosing() const { return closeCode_ && !ending_; }

private:
    TcpSocket& socket() { return stream_.next_layer().socket; }

    void hangUp() {
        ErrorCode ignored;
        socket().close(ignored); // NOLINT(bugprone-unused-return-value): it returns its argument
    }

    /// Tries the host's addresses in turn. `problem` is why the previous one failed.
    void connect(const std::string& problem) {
        if (untried_.empty()) return end({CloseCode::Lost, address_.authority + ": " + problem});
        hangUp();
        ErrorCode fault;
        const Tcp::endpoint to(asio::ip::make_address(untried_.front(), fault), address_.port);
        untried_.pop_front();
        if (fault) return connect(fault.message());
        socket().async_connect(to, [this, self = shared_from_this()](ErrorCode failure) {
            if (ending_) return;
            // NOLINTNEXTLINE(bugprone-unused-return-value): it returns its argument
            if (!failure) socket().set_option(Tcp::no_delay(true), failure);
            if (failure) return connect(failure.message());
            address_.secure ? secure() : startHandshake();
        });
    }

    void secure() {
        ClientTls* tls = nullptr;
        try {
            tls = &stream_.next_layer().tls.emplace(socket(), trust_.get().get(), address_.host);
        } catch (const std::runtime_error& error) {
            return end({CloseCode::Broken, address_.authority + ": " + error.what()});
        }
        tls->startHandshake(Completion([this, tls, self = shared_from_this()](ErrorCode fault, std::size_t) {
            if (!fault) return startHandshake();
            if (const std::string why = tls->certificateProblem(); !why.empty())
                return end({CloseCode::Broken, "the certificate of " + address_.authority + " is not trusted: " + why});
            end({CloseCode::Lost, address_.authority + " did not answer in TLS: " + fault.message()});
        }));
    }

    void startHandshake() {
        stream_.async_handshake(
            response_, address_.authority, address_.target, [this, self = shared_from_this()](ErrorCode fault) {
                if (fault == websocket::error::upgrade_declined)
                    return end({CloseCode::Lost, address_.authority + " answered with HTTP status " +
                                                     std::to_string(response_.result_int()) + ", not as a WebSocket"});
                if (fault) return fail(fault);
                open_ = true;
                proceed();
            });
    }

    void read() {
        reading_ = true;
        stream_.async_read(buffer_, [this, self = shared_from_this()](ErrorCode fault, std::size_t size) {
            reading_ = false;
            if (fault) return fail(fault);
            if (!stream_.got_binary()) return end(notBinary());
            if (!closeCode_) {
                inbox_.emplace_back(static_cast<const char*>(buffer_.data().data()), size);
                inboxBytes_ += size;
                if (onEvent) onEvent();
            }
            buffer_.clear();
            if (buffer_.capacity() > maxUnreadBytes) buffer_.shrink_to_fit();
            proceed();
        });
    }

    void write() {
        if (outbox_.empty() && !closeCode_) return;
        writing_ = true;
        if (outbox_.empty())
            return stream_.async_close(static_cast<std::uint16_t>(closeCode_.value_or(CloseCode::Leaving)),
                                       [this, self = shared_from_this()](ErrorCode fault) { fail(fault); });
        stream_.async_write(asio::buffer(outbox_.front()),
                            [this, self = shared_from_this()](ErrorCode fault, std::size_t) {
                                writing_ = false;
                                if (fault) return fail(fault);
                                outboxBytes_ -= outbox_.front().size();
                                outbox_.pop_front();
                                proceed();
                            });
    }

    /// The server's own close reason takes precedence over any later error.
    void fail(ErrorCode fault) {
        const websocket::close_reason& given = stream_.reason();
        if (given) return end({static_cast<CloseCode>(given.code), {given.reason.data(), given.reason.size()}});
        if (closeCode_) return end({*closeCode_, ""});
        if (fault == websocket::error::message_too_big) return end(messageTooBig());
        const bool hungUp = fault == asio::error::eof || fault == websocket::error::closed;
        end({CloseCode::Lost, address_.authority + ": " + (hungUp ? "the server hung up" : fault.message())});
    }

    websocket::stream<Channel, false> stream_; // without compression, Beast has far less to compile
    Address address_;
    TrustStore trust_;
    std::future<os::ResolvedHost> hosts_;
    std::deque<std::string> untried_;
    websocket::response_type response_;
    boost::beast::flat_buffer buffer_;

    std::deque<std::string> inbox_;
    std::deque<std::string> outbox_;
    std::size_t inboxBytes_ = 0;
    std::size_t outboxBytes_ = 0;
    bool open_ = false;
    bool reading_ = false;
    bool writing_ = false;
    std::optional<CloseCode> closeCode_;
    std::optional<Socket::CloseReason> ending_;
};

/// The event loop that the sockets of one Network, or of one SharedNetwork, have in common.
class IoLoop final : public SharedNetwork {
public:
    /// Unless it `isShared`, each call on a socket runs the loop once.
    explicit IoLoop(bool isShared) : isShared_(isShared) {}
    ~IoLoop() override { // NOLINT(bugprone-exception-escape): polling throws only for want of memory
        const Clock::time_point deadline = Clock::now() + (isShared_ ? closeTimeout : longestExit);
        for (runOnce(); !leaving_.empty() && Clock::now() < deadline; runOnce())
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }

    std::unique_ptr<Network> newNetwork() override;
    double now() override { return std::chrono::duration<double>(Clock::now().time_since_epoch()).count(); }

    void runOnce() override {
        for (const Leaving& each : leaving_) each.client->proceed();
        io_.restart();
        for (int done = 0; done < maxInTurn && io_.poll_one() > 0;) ++done;
        std::erase_if(leaving_, [](const Leaving& each) {
            if (Clock::now() > each.deadline) each.client->end({});
            return !each.client->isClosing();
        });
        for (const auto& [client, network] : std::exchange(events_, {}))
            if (const auto alive = client.lock(); alive && alive->onEvent && network->wake) network->wake();
    }
    void poll() {
        if (!isShared_) runOnce();
    }

    std::shared_ptr<WebSocketClient> connect(Address address, Network& network) {
        if (address.secure && !trust_.valid()) trust_ = loadTrustStore();
        auto made = std::make_shared<WebSocketClient>(io_, std::move(address), trust_);
        if (isShared_) made->onEvent = [this, news = Event{made, &network}] { events_.push_back(news); };
        return made;
    }

    /// Takes over from a socket that is destroyed.
    void release(std::shared_ptr<WebSocketClient> client) {
        client->onEvent = nullptr;
        if (!client->isClosing()) client->end({});
        leaving_.push_back({std::move(client), Clock::now() + closeTimeout});
        poll();
    }

private:
    struct Leaving {
        std::shared_ptr<WebSocketClient> client;
        Clock::time_point deadline;
    };
    struct Event {
        std::weak_ptr<WebSocketClient> client;
        Network* network; // alive until the client is released
    };

    bool isShared_;
    TrustStore trust_; // none until it is needed
    asio::io_context io_{1};
    std::vector<Leaving> leaving_;
    std::vector<Event> events_;
};

class DesktopSocket final : public Socket {
public:
    DesktopSocket(IoLoop& loop, std::shared_ptr<WebSocketClient> client) : loop_(loop), client_(std::move(client)) {
        poll();
    }
    // NOLINTNEXTLINE(bugprone-exception-escape): as for IoLoop
    ~DesktopSocket() override { loop_.release(std::move(client_)); }

    void send(std::string_view message) override {
        poll(); // a failed write would lose the server's last messages, if they were still unread
        client_->send(message);
        poll();
    }
    std::optional<std::string> receive() override {
        if (!client_->hasMessage()) poll();
        return client_->receive();
    }
    std::optional<CloseReason> ending() override {
        poll();
        return client_->ending();
    }
    void close(CloseCode code) override {
        client_->close(code);
        poll();
    }

private:
    void poll() {
        client_->proceed();
        loop_.poll();
    }

    IoLoop& loop_;
    std::shared_ptr<WebSocketClient> client_;
};

/// A socket that failed before it could connect.
class EndedSocket final : public Socket {
public:
    explicit EndedSocket(CloseReason ending) : ending_(std::move(ending)) {}

    void send(std::string_view /*message*/) override {}
    std::optional<std::string> receive() override { return std::nullopt; }
    std::optional<CloseReason> ending() override { return ending_; }
    void close(CloseCode /*code*/) override {}

private:
    CloseReason ending_;
};

/// `limner export` leaves the address beside the program, or a blank line if it was given none.
std::string exportedServer() {
    std::ifstream file(os::programPath().replace_filename("limner-server.txt"));
    if (!file.is_open()) return defaultServer;
    std::string address;
    file >> address;
    return address;
}

class DesktopNetwork final : public Network {
public:
    DesktopNetwork() : own_(std::make_unique<IoLoop>(false)), loop_(*own_) {}
    explicit DesktopNetwork(IoLoop& shared) : loop_(shared) {}

    std::unique_ptr<Socket> dial(const std::string& url) override {
        std::optional<Address> address = Address::parse(url);
        if (!address) return std::make_unique<EndedSocket>(badAddress(url));
        try {
            return std::make_unique<DesktopSocket>(loop_, loop_.connect(std::move(*address), *this));
        } catch (const std::runtime_error& error) { // the system has no descriptor or thread to spare
            return std::make_unique<EndedSocket>(Socket::CloseReason{CloseCode::Lost, error.what()});
        }
    }
    double now() override { return loop_.now(); }
    std::string home() override {
        static const std::string address = exportedServer();
        return address;
    }

private:
    std::unique_ptr<IoLoop> own_;
    IoLoop& loop_;
};

std::unique_ptr<Network> IoLoop::newNetwork() {
    return std::make_unique<DesktopNetwork>(*this);
}

} // namespace

std::unique_ptr<Network> openNetwork() {
    return std::make_unique<DesktopNetwork>();
}

std::unique_ptr<SharedNetwork> openSharedNetwork() {
    return std::make_unique<IoLoop>(true);
}

} // namespace limner::net
