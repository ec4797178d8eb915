#include "transport/transport.hpp"

#include "hash.hpp"
#include "transport/route.hpp"
#include "words.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>

#include <sys/resource.h>

#include <csignal>
#include <deque>
#include <thread>

namespace limner::net {
namespace {

using Tcp = asio::ip::tcp;

/// Asks the system for the descriptors that the limits need, and lowers the limits to what it gives.
void fitDescriptors(Limits& limits, std::size_t threads, Log& log) {
    const std::size_t spare = 24 + 8 * threads;
    const std::size_t needed = limits.sockets + 2 * limits.visitors + spare; // a visitor may have a file open
    rlimit allowed{};
    if (getrlimit(RLIMIT_NOFILE, &allowed) != 0 || allowed.rlim_cur >= needed) return;
    const rlimit raised{std::min<rlim_t>(needed, allowed.rlim_max), allowed.rlim_max};
    const std::size_t have = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : allowed.rlim_cur;
    if (have >= needed) return;
    limits.visitors = std::clamp<std::size_t>(have / 8, 1, limits.visitors);
    limits.sockets = std::min(limits.sockets, have - std::min(have, 2 * limits.visitors + spare));
    log.write(
        Log::Level::Warning, "few_descriptors",
        {{"message", "the system allows " + std::to_string(have) + " open files (ulimit -n), which is enough for " +
                         std::to_string(limits.sockets) + " players"}});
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
    Commons commons;            // first, since connections that are on their way to a hub hold leases from it
    std::deque<Hub> hubs{};     // one for each of the rooms' threads, and then the spare
    std::optional<Site> site{}; // after the hubs, to which it may be replying
    asio::io_context context{1};
    asio::basic_socket_acceptor<Tcp, Executor> acceptor{context};
    asio::basic_signal_set<Executor> signals{context};
    Alarm pause{context};
    Alarm deadline{context};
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
            TcpStream stream(Descriptor(socket.release()), IpAddress::of(*caller.data()));
            // Whom a proxy's connection counts against is known only from its request.
            const auto refusal = commons.proxies.has(stream.address) ? std::nullopt : commons.count(stream);
            (refusal ? hubs.back() : nextHub()).welcome(std::move(stream), refusal);
            accept();
        });
    }

    Hub& nextHub() {
        constexpr double longTick = 0.25;
        for (std::size_t tries = 0; tries < commons.threads; ++tries)
            if (Hub& hub = hubs[accepted++ % commons.threads]; hub.timeInTick() < longTick) return hub;
        return hubs.back();
    }

    // The connection is still waiting, so trying again at once would spin.
    void acceptLater(ErrorCode failure) {
        commons.log.write(Log::Level::Error, "accept_failed", {{"message", failure.message()}});
        pause.expires_after(lasting(0.1));
        pause.async_wait([this](ErrorCode) { accept(); });
    }

    void awaitSignal(const std::function<void()>& onDrain) {
        signals.async_wait([this, onDrain](ErrorCode, int signal) {
            awaitSignal(onDrain);
            if (signal == SIGHUP) return reload();
            if (signal == SIGINT || std::exchange(draining, true)) return context.stop();
            onDrain();
            if (commons.busyRoutes == 0) return context.stop();
            commons.log.write(Log::Level::Info, "draining", {{"sockets", commons.sockets.load()}});
            deadline.expires_after(lasting(commons.limits.drain));
            deadline.async_wait([this](ErrorCode) { context.stop(); });
        });
    }

    void reload() try {
        if (commons.certificate) commons.certificate->reload();
        commons.log.write(Log::Level::Info, "certificate_reloaded");
    } catch (const Error& error) {
        commons.log.write(Log::Level::Error, "certificate_kept", {{"message", error.what()}});
    }
};

Transport::Transport(Log& log, const Limits& limits, std::size_t threads) : impl_(new Impl{{log, limits, threads}}) {
    while (impl_->hubs.size() <= threads) impl_->hubs.emplace_back(impl_->commons);
    impl_->commons.onIdle = [impl = impl_.get()] {
        asio::post(impl->context, [impl] {
            if (impl->draining && impl->commons.busyRoutes == 0) impl->context.stop();
        });
    };
}

Transport::~Transport() = default;

void Transport::serve(const ServerOptions& options) {
    impl_->commons.site = &impl_->site.emplace(options, impl_->commons.log);
}

void Transport::secure(const std::string& chainFile, const std::string& keyFile) {
    impl_->commons.certificate.emplace(chainFile, keyFile);
}

void Transport::trust(Proxies proxies) {
    impl_->commons.proxies = std::move(proxies);
}

void Transport::allow(Origins origins) {
    impl_->commons.origins = std::move(origins);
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

    fitDescriptors(impl_->commons.limits, impl_->commons.threads, impl_->commons.log);
    const Tcp::endpoint local = impl_->acceptor.local_endpoint();
    Address address{bracketed(local.address().to_string()), local.port(), local.address().is_unspecified()};
    impl_->commons.authority = address.host + ':' + std::to_string(address.port);
    return address;
}

void Transport::route(const std::string& path, const std::vector<Service*>& services, const Terms& terms, Gate gate) {
    Commons::Door& door = impl_->commons.doors[path] = {std::move(gate), {}};
    for (std::size_t thread = 0; thread < impl_->commons.threads; ++thread) {
        Hub& hub = impl_->hubs[thread];
        hub.routes.push_back(std::make_shared<Route>(hub, *services.at(thread), terms));
        door.routes.push_back(hub.routes.back().get());
    }
}

void Transport::endpoint(const std::string& path, Endpoint endpoint) {
    impl_->commons.endpoints[path] = std::move(endpoint);
}

void Transport::heedSignals(const std::function<void()>& onDrain) {
    impl_->signals.add(SIGINT);
    impl_->signals.add(SIGTERM);
    if (impl_->commons.certificate) impl_->signals.add(SIGHUP); // any other server ends with its terminal
    impl_->awaitSignal(onDrain);
}

bool Transport::run() {
    std::vector<std::thread> threads;
    threads.reserve(impl_->hubs.size());
    for (Hub& hub : impl_->hubs) threads.emplace_back([&hub] { hub.run(); });
    impl_->accept();
    impl_->context.run();

    ErrorCode ignored;
    std::ignore = impl_->acceptor.close(ignored);
    for (Hub& hub : impl_->hubs) hub.stop();
    bool allEnded = true;
    for (std::size_t i = 0; i < threads.size(); ++i) {
        const Hub& hub = impl_->hubs[i];
        // Once it has seen the stop, a thread runs none of the game's code.
        while (!hub.stopping() && !hub.isStuck()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const bool ends = hub.stopping();
        ends ? threads[i].join() : threads[i].detach();
        allEnded &= ends;
    }
    std::ignore = impl_->signals.clear(ignored);
    return allEnded;
}

bool Transport::isStuck(std::size_t thread) const {
    return impl_->hubs.at(thread).isStuck();
}

void Transport::stop() {
    impl_->context.stop();
}

void Transport::post(std::size_t thread, std::function<void()> work) {
    asio::post(impl_->hubs.at(thread).context, std::move(work));
}

Transport::Tallies Transport::tallies() const {
    Tallies all;
    for (const Hub& hub : impl_->hubs) all.threads.push_back(&hub.tally);
    for (const auto& [path, door] : impl_->commons.doors)
        for (const Route* route : door.routes) all.routes[path].push_back(&route->tally);
    return all;
}

} // namespace limner::net
