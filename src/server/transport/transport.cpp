#include "transport/transport.hpp"

#include "hash.hpp"
#include "resources.hpp"
#include "strings.hpp"
#include "transport/route.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>

#include <csignal>
#include <deque>
#include <thread>

namespace limner::net {
namespace {

using Tcp = asio::ip::tcp;

/// Asks the system for the descriptors that the limits need, and lowers the limits to what it gives.
void fitDescriptors(Limits& limits, std::size_t threads, Log& log) {
    const std::size_t spare = 24 + 8 * threads;
    // An HTTP connection may have a file open.
    const std::size_t needed = limits.sockets + 2 * limits.httpConnections + spare;
    const std::size_t have = os::raiseOpenFileLimit(needed);
    if (have >= needed) return;
    limits.httpConnections = std::clamp<std::size_t>(have / 8, 1, limits.httpConnections);
    limits.sockets = std::min(limits.sockets, have - std::min(have, 2 * limits.httpConnections + spare));
    log.write(
        Log::Level::Warning, "few_descriptors",
        {{"message", "the system allows " + std::to_string(have) + " open files (ulimit -n), which is enough for " +
                         std::to_string(limits.sockets) + " players"}});
}

IpAddress ipAddressOf(const asio::ip::address& address) {
    return {(address.is_v6() ? address.to_v6() : make_address_v6(asio::ip::v4_mapped, address.to_v4())).to_bytes()};
}

std::string bracketed(const std::string& host) {
    return host.find(':') == std::string::npos ? host : '[' + host + ']';
}

} // namespace

std::size_t threadOfRoom(std::string_view room, std::size_t threads) {
    std::uint64_t hash = 0;
    for (const char c : room) hash = hashWith(hash, static_cast<unsigned char>(c));
    return hash % threads;
}

struct Transport::Impl {
    ServerState server;           // first, since connections that are on their way to a worker hold leases from it
    std::deque<Worker> workers{}; // one for each of the rooms' threads, and then the spare
    std::optional<Site> site{};   // after the workers, to which it may be replying
    asio::io_context context{1};
    asio::basic_socket_acceptor<Tcp, Executor> acceptor{context};
    asio::basic_signal_set<Executor> signals{context};
    SteadyTimer pause{context};
    SteadyTimer deadline{context};
    Tcp::endpoint caller{};
    std::size_t accepted = 0;
    bool draining = false;

    ErrorCode listenAt(const Tcp::endpoint& address) try {
        acceptor = {context, address}; // which reuses the address, so that a restart need not wait
        return {};
    } catch (const boost::system::system_error& error) {
        return error.code();
    }

    void accept() {
        acceptor.async_accept(caller, [this](ErrorCode failure, asio::basic_stream_socket<Tcp, Executor> socket) {
            if (failure) return acceptLater(failure);
            TcpStream stream(os::TcpSocket(socket.release()), ipAddressOf(caller.address()));
            // The address behind a proxy is known only from its request.
            const auto refusal = server.proxies.has(stream.address) ? std::nullopt : server.count(stream);
            (refusal ? workers.back() : nextWorker()).addConnection(std::move(stream), refusal);
            accept();
        });
    }

    Worker& nextWorker() {
        constexpr double longTick = 0.25;
        for (std::size_t tries = 0; tries < server.threads; ++tries)
            if (Worker& worker = workers[accepted++ % server.threads]; worker.timeInTick() < longTick) return worker;
        return workers.back();
    }

    // The connection is still waiting, so trying again at once would spin.
    void acceptLater(ErrorCode failure) {
        server.log.write(Log::Level::Error, "accept_failed", {{"message", failure.message()}});
        pause.expires_after(toDuration(0.1));
        pause.async_wait([this](ErrorCode) { accept(); });
    }

    void awaitSignal(const std::function<void()>& onDrain) {
        signals.async_wait([this, onDrain](ErrorCode, int signal) {
            awaitSignal(onDrain);
            if (signal == os::reloadSignal()) return reload();
            if (signal == SIGINT || std::exchange(draining, true)) return context.stop();
            onDrain();
            if (server.busyRoutes == 0) return context.stop();
            server.log.write(Log::Level::Info, "draining", {{"sockets", server.sockets.load()}});
            deadline.expires_after(toDuration(server.limits.drain));
            deadline.async_wait([this](ErrorCode) { context.stop(); });
        });
    }

    void reload() try {
        if (server.certificate) server.certificate->reload();
        server.log.write(Log::Level::Info, "certificate_reloaded");
    } catch (const Error& error) {
        server.log.write(Log::Level::Error, "certificate_kept", {{"message", error.what()}});
    }
};

Transport::Transport(Log& log, const Limits& limits, std::size_t threads) : impl_(new Impl{{log, limits, threads}}) {
    while (impl_->workers.size() <= threads) impl_->workers.emplace_back(impl_->server);
    impl_->server.onIdle = [impl = impl_.get()] {
        asio::post(impl->context, [impl] {
            if (impl->draining && impl->server.busyRoutes == 0) impl->context.stop();
        });
    };
}

Transport::~Transport() = default;

void Transport::serve(const ServerOptions& options) {
    impl_->server.site = &impl_->site.emplace(options, impl_->server.log);
}

void Transport::secure(const std::string& chainFile, const std::string& keyFile) {
    impl_->server.certificate.emplace(chainFile, keyFile);
}

void Transport::trust(Proxies proxies) {
    impl_->server.proxies = std::move(proxies);
}

void Transport::allow(Origins origins) {
    impl_->server.origins = std::move(origins);
}

Transport::Address Transport::listen(const std::string& host, int port) {
    const std::string name = host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
    const std::string cannot = "cannot listen on " + bracketed(name) + ':' + std::to_string(port) + ": ";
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

    fitDescriptors(impl_->server.limits, impl_->server.threads, impl_->server.log);
    const Tcp::endpoint local = impl_->acceptor.local_endpoint();
    Address address{bracketed(local.address().to_string()), local.port(), local.address().is_unspecified()};
    impl_->server.authority = address.host + ':' + std::to_string(address.port);
    return address;
}

void Transport::route(const std::string& path, const std::vector<Service*>& services, const RoutePolicy& policy,
                      UpgradeCheck upgradeCheck) {
    ServerState::WebSocketPath& socketPath = impl_->server.socketPaths[path] = {std::move(upgradeCheck), {}};
    for (std::size_t thread = 0; thread < impl_->server.threads; ++thread) {
        Worker& worker = impl_->workers[thread];
        worker.routes.push_back(std::make_shared<Route>(worker, *services.at(thread), policy));
        socketPath.routes.push_back(worker.routes.back().get());
    }
}

void Transport::endpoint(const std::string& path, Endpoint endpoint) {
    impl_->server.endpoints[path] = std::move(endpoint);
}

void Transport::handleSignals(const std::function<void()>& onDrain) {
    impl_->signals.add(SIGINT);
    impl_->signals.add(SIGTERM);
    // Without a certificate, SIGHUP ends the server as usual.
    if (impl_->server.certificate) impl_->signals.add(os::reloadSignal());
    impl_->awaitSignal(onDrain);
}

bool Transport::run() {
    std::vector<std::thread> threads;
    threads.reserve(impl_->workers.size());
    for (Worker& worker : impl_->workers) threads.emplace_back([&worker] { worker.run(); });
    impl_->accept();
    impl_->context.run();

    ErrorCode ignored;
    std::ignore = impl_->acceptor.close(ignored);
    for (Worker& worker : impl_->workers) worker.stop();
    bool allEnded = true;
    for (std::size_t i = 0; i < threads.size(); ++i) {
        const Worker& worker = impl_->workers[i];
        // Once it has seen the stop, a thread runs none of the game's code.
        while (!worker.stopping() && !worker.isStuck()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const bool ends = worker.stopping();
        ends ? threads[i].join() : threads[i].detach();
        allEnded &= ends;
    }
    std::ignore = impl_->signals.clear(ignored);
    return allEnded;
}

bool Transport::isStuck(std::size_t thread) const {
    return impl_->workers.at(thread).isStuck();
}

void Transport::stop() {
    impl_->context.stop();
}

void Transport::post(std::size_t thread, std::function<void()> work) {
    asio::post(impl_->workers.at(thread).context, std::move(work));
}

Transport::AllCounters Transport::allCounters() const {
    AllCounters all;
    for (const Worker& worker : impl_->workers) all.threads.push_back(&worker.counters);
    for (const auto& [path, socketPath] : impl_->server.socketPaths)
        for (const Route* route : socketPath.routes) all.routes[path].push_back(&route->counters);
    return all;
}

} // namespace limner::net
