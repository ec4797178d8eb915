// The browser's WebSockets. The other side is js/host/socket.ts.
#include "client/network.hpp"

#include "close_reasons.hpp"
#include "web/host.hpp"

#include <algorithm>
#include <utility>

namespace limner {
namespace host {

/// Starts or stops the calls of wakeNetwork() for this network.
LIMNER_IMPORT(watchNetwork) void watchNetwork(net::Network* network, bool watched);
LIMNER_IMPORT(readClock) double readClock();
/// The page's origin, such as "https://example.com", or the server that it was exported for, spelt likewise. It is
/// empty for an export that has neither.
LIMNER_IMPORT(readOrigin) int readOrigin();

/// False from the page's `pagehide` event until its next `pageshow`. Each of them wakes the networks.
LIMNER_IMPORT(isPageShown) bool isPageShown();
LIMNER_IMPORT(readTabStorage) int readTabStorage();
LIMNER_IMPORT(writeTabStorage) void writeTabStorage(const char* bytes, std::size_t size);
LIMNER_IMPORT(readDate) double readDate();

// A socket is identified by its pointer. This call may refuse the URL.
LIMNER_IMPORT(openSocket) int openSocket(const net::Socket* socket, const char* url, std::size_t size);
/// Gives how many bytes are then waiting to leave.
LIMNER_IMPORT(sendMessage) std::size_t sendMessage(const net::Socket* socket, const char* bytes, std::size_t size);
/// Replies with the next message, or else with the close reason. `code` becomes 0 for binary, 1 for text, the close
/// code, or -1 if nothing has happened.
LIMNER_IMPORT(takeNews) int takeNews(const net::Socket* socket, int* code);
/// Closes and forgets the socket. One that is not open yet closes `atOnce`, or else after sending its queue.
LIMNER_IMPORT(closeSocket) void closeSocket(const net::Socket* socket, int code, bool atOnce);

} // namespace host

namespace net {
namespace {

class PageSocket final : public Socket {
public:
    explicit PageSocket(const std::string& url) : address_(beforeQuery(url)) {
        // The browser parses the URL. Some would escape a space in it, where the desktop refuses one.
        if (std::any_of(url.begin(), url.end(), [](char c) { return c <= ' ' || c > '~'; }))
            ending_ = badAddress(url);
        else if (const int refusal = host::openSocket(this, url.data(), url.size()))
            ending_ = badAddress(url, host::takeReply(-refusal));
    }
    ~PageSocket() override { end({}); }

    void send(std::string_view message) override {
        if (!ending_ && host::sendMessage(this, message.data(), message.size()) > maxUnsent) end(sendQueueFull());
    }
    std::optional<std::string> receive() override {
        look();
        return std::exchange(next_, std::nullopt);
    }
    std::optional<CloseReason> ending() override {
        look();
        return next_ ? std::nullopt : ending_;
    }
    void close(CloseCode code) override { end({code, ""}); }

private:
    void look() {
        if (next_ || ending_) return;
        constexpr int noCode = 1005;
        int code = 0;
        const auto size = static_cast<std::size_t>(host::takeNews(this, &code));
        if (code < 0) return;
        if (code == 1) return end(notBinary());
        if (size > limit::serverPacket) return end(messageTooBig());
        std::string news = host::takeReply(static_cast<std::ptrdiff_t>(size));
        if (code == 0)
            next_ = std::move(news);
        else if (code == noCode || code == static_cast<int>(CloseCode::Lost))
            end({CloseCode::Lost, address_ + ": the connection failed"}); // a page is not told why
        else
            end({static_cast<CloseCode>(code), std::move(news)});
    }

    void end(CloseReason ending) {
        if (ending_) return;
        // Of the standard codes a page may send only 1000.
        const bool leaving = ending.code == CloseCode::Leaving || ending.code == CloseCode::GoingAway;
        const CloseCode code = leaving ? CloseCode::Leaving : std::max(ending.code, CloseCode::Abandoned);
        // What was queued on a connection that is given up must not arrive after its successor's.
        host::closeSocket(this, static_cast<int>(code), code == CloseCode::Abandoned);
        ending_ = std::move(ending);
    }

    std::string address_;
    std::optional<std::string> next_;
    std::optional<CloseReason> ending_;
};

class PageNetwork final : public Network, Tab {
public:
    PageNetwork() { host::watchNetwork(this, true); }
    ~PageNetwork() override { host::watchNetwork(this, false); }

    std::unique_ptr<Socket> dial(const std::string& url) override { return std::make_unique<PageSocket>(url); }
    double now() override { return host::readClock(); }
    std::string home() override {
        const std::string origin = host::takeReply(host::readOrigin());
        if (origin.empty()) return {};
        return origin.starts_with("http") ? "ws" + origin.substr(4) : defaultServer;
    }
    Tab* tab() override { return this; }

    void handleEvents() {
        if (host::isPageShown() != shown_) {
            shown_ = !shown_;
            if (const auto& handler = shown_ ? onPageShow : onPageHide) handler();
        }
        if (wake) wake();
    }

private:
    std::string read() override { return host::takeReply(host::readTabStorage()); }
    void write(std::string_view bytes) override { host::writeTabStorage(bytes.data(), bytes.size()); }
    double date() override { return host::readDate(); }

    bool shown_ = true;
};

} // namespace

LIMNER_EXPORT(wakeNetwork) void wakeNetwork(Network* network) {
    static_cast<PageNetwork*>(network)->handleEvents();
}

std::unique_ptr<Network> openNetwork() {
    return std::make_unique<PageNetwork>();
}

} // namespace net
} // namespace limner
