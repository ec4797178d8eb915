#include "net/proxy.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <stdexcept>

namespace limner::net {
namespace {

sockaddr_in loopback(int port) {
    return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
}

/// One direction of one connection. An empty piece is its end.
struct Flow {
    int from;
    int to;
    DelayLine<std::string> pieces;
    bool open = true;
};

} // namespace

double steadyTime() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Proxy::Proxy(int serverPort, Conditions conditions, std::uint64_t seed) : listener_(socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener_, general, size) != 0 || listen(listener_, 64) != 0 ||
        getsockname(listener_, general, &size) != 0)
        throw std::runtime_error("the proxy cannot listen");
    port_ = ntohs(address.sin_port);
    thread_ = std::thread(&Proxy::carry, this, serverPort, conditions, seed);
}

Proxy::~Proxy() {
    stopping_ = true;
    thread_.join();
    close(listener_);
}

void Proxy::carry(int serverPort, Conditions conditions, std::uint64_t seed) {
    Random seeds(seed);
    std::vector<Flow> flows;
    while (!stopping_) {
        std::vector<pollfd> waits{{listener_, POLLIN, 0}};
        for (const Flow& flow : flows) waits.push_back({flow.open ? flow.from : -1, POLLIN, 0});
        poll(waits.data(), waits.size(), 1);
        const double now = steadyTime();

        for (std::size_t i = 0; i < flows.size(); ++i) {
            Flow& flow = flows[i];
            if (waits[i + 1].revents != 0) {
                std::array<char, 16384> bytes{};
                const ssize_t size = read(flow.from, bytes.data(), bytes.size());
                flow.open = size > 0;
                if (!dropsAll) flow.pieces.push(std::string(bytes.data(), flow.open ? size : 0), now);
            }
            while (const auto piece = flow.pieces.pop(now))
                if (piece->empty() || send(flow.to, piece->data(), piece->size(), MSG_NOSIGNAL) < 0)
                    shutdown(flow.to, SHUT_WR);
        }

        if (waits[0].revents == 0) continue;
        const int client = accept(listener_, nullptr, nullptr);
        const int server = socket(AF_INET, SOCK_STREAM, 0);
        const sockaddr_in address = loopback(serverPort);
        if (connect(server, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
            shutdown(client, SHUT_RDWR);
        for (const auto& [from, to] : {std::pair(client, server), std::pair(server, client)}) {
            const int on = 1;
            setsockopt(to, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
            flows.push_back({from, to, {conditions.delay, conditions.jitter, seeds.bits()}});
        }
        ++connections;
    }
    for (const Flow& flow : flows) close(flow.from);
}

} // namespace limner::net
