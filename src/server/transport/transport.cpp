#include "transport/transport.hpp"

#include "transport/http_peer.hpp"
#include "transport/route.hpp"
#include "words.hpp"

#include <boost/asio/signal_set.hpp>

#include <netinet/tcp.h>
#include <sys/resource.h>

#include <atomic>
#include <csignal>

namespace limner::net {
namespace {

using Tcp = asio::ip::tcp;

/// Asks the system for the descriptors that the limits need, and lowers the limits to what it gives.
void fitDescriptors(Limits& limits, Log& log) {
    constexpr std::size_t spare = 32;
    const std::size_t needed = limits.sockets + 2 * limits.visitors + spare; // a visitor may have a file open
    rlimit allowed{};
    if (getrlimit(RLIMIT_NOFILE, &allowed) != 0 || allowed.rlim_cur >= needed) return;
    const rlimit raised{std::min<rlim_t>(needed, allowed.rlim_max), allowed.rlim_max};
    const std::size_t have = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : allowed.rlim_cur;
    if (have >= needed) return;
    limits.visitors = std::clamp<std::size_t>(have / 8, 1, limits.visitors);
    limits.sockets = std::min(limits.sockets, have - std::min(have, 2 * limits.visitors + spare));
    log.write("the system allows " + std::to_string(have) + " open files (ulimit -n), which is enough for " +
              std::to_string(limits.sockets) + " players");
}

void tune(TcpSocket& socket) {
    ErrorCode gone; // the first read will find that out
    std::ignore = socket.non_blocking(true, gone);
    std::ignore = socket.set_option(Tcp::no_delay(true), gone);
    // Or the system would hide megabytes of stale news for a slow reader. What is in flight does not count.
    constexpr int unsent = 16 << 10;
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &unsent, sizeof unsent);
}

std::string authority(const std::string& host, int port) {
    return (host.find(':') == std::string::npos ? host : '[' + host + ']') + ':' + std::to_string(port);
}

} // namespace

struct Transport::Impl {
    Hub hub; // first, since the peers leave its lists as the context destroys them
    asio::io_context context{1};
    asio::basic_socket_acceptor<Tcp, Executor> acceptor{context};
    asio::basic_signal_set<Executor> signals{context};
    Alarm pause{context};
    std::list<Route> routes{};
    std::atomic<int> port = 0;
    bool stopping = false;

    ErrorCode listenAt(const Tcp::endpoint& address) try {
        acceptor = {context, address}; // which reuses the address, so that a restart need not wait
        return {};
    } catch (const boost::system::system_error& error) {
        return error.code();
    }

    void accept() {
        acceptor.async_accept([this](ErrorCode failure, TcpSocket socket) {
            if (stopping) return;
            if (failure) return acceptLater(failure);
            while (hub.visitors.size() >= hub.limits.visitors) hub.visitors.front()->drop();
            tune(socket);
            startHttp(hub, std::move(socket));
            accept();
        });
    }

    // The connection is still waiting, so trying again at once would spin.
    void acceptLater(ErrorCode failure) {
        hub.log.write("cannot accept a connection: " + failure.message());
        pause.expires_after(lasting(0.1));
        pause.async_wait([this](ErrorCode) {
            if (!stopping) accept();
        });
    }

    void close() {
        ErrorCode ignored;
        std::ignore = acceptor.close(ignored);
        signals.cancel();
        pause.cancel();
        for (Route& route : routes) route.stop();
        while (!hub.visitors.empty()) hub.visitors.front()->drop();
        while (!hub.sockets.empty()) hub.sockets.front()->stop();
        context.restart();
        context.run_for(lasting(hub.limits.stopping));

        while (!hub.visitors.empty()) hub.visitors.front()->drop();
        context.restart();
        context.run();
        std::ignore = signals.clear(ignored);
    }
};

Transport::Transport(Log& log, const Limits& limits) : impl_(new Impl{{log, limits}}) {}

Transport::~Transport() = default;

void Transport::route(std::string path, Service& service, const Terms& terms) {
    impl_->hub.routes[std::move(path)] = &impl_->routes.emplace_back(impl_->context.get_executor(), service, terms);
}

void Transport::serve(const std::string& folder) {
    impl_->hub.site = Site(folder);
}

std::string Transport::listen(const std::string& host, int port) {
    const bool bracketed = host.starts_with('[') && host.ends_with(']');
    const std::string name = bracketed ? host.substr(1, host.size() - 2) : host;
    const std::string cannot = "cannot listen on " + authority(name, port) + ": ";
    if (name.empty()) throw Error(cannot + "the host is empty; expected an address such as 127.0.0.1 or 0.0.0.0");
    if (port < 0 || port > 65535) throw Error(cannot + "expected a port from 0 to 65535");

    ErrorCode failure;
    Tcp::resolver resolver(impl_->context);
    for (const auto& found : resolver.resolve(name, std::to_string(port), Tcp::resolver::numeric_service, failure)) {
        failure = impl_->listenAt(found.endpoint());
        // Sharing a name with another server, on another of its addresses, would split the players between them.
        if (!failure || failure == asio::error::address_in_use) break;
    }
    if (failure) throw Error(cannot + failure.message());

    fitDescriptors(impl_->hub.limits, impl_->hub.log);
    const Tcp::endpoint address = impl_->acceptor.local_endpoint();
    impl_->port = address.port();
    return "http://" + authority(address.address().to_string(), address.port()) + "/";
}

void Transport::heedSignals() {
    impl_->signals.add(SIGINT);
    impl_->signals.add(SIGTERM);
    impl_->signals.async_wait([this](ErrorCode, int) { stop(); });
}

void Transport::run() {
    impl_->accept();
    impl_->context.run();
    impl_->close();
}

void Transport::stop() {
    asio::post(impl_->context, [impl = impl_.get()] {
        if (!std::exchange(impl->stopping, true)) impl->context.stop();
    });
}

int Transport::port() const {
    return impl_->port;
}

} // namespace limner::net
