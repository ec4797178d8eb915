#include "native/lookup.hpp"

#include <netdb.h>
#include <sys/socket.h>

#include <array>
#include <memory>
#include <thread>
#include <utility>

namespace limner::net {
namespace {

Hosts askSystem(const std::string& host, int flags) {
    addrinfo hints{};
    hints.ai_flags = flags;
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* first = nullptr;
    if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &first)) return {{}, gai_strerror(error)};
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owned(first, freeaddrinfo);

    Hosts hosts;
    for (const addrinfo* each = first; each; each = each->ai_next) {
        std::array<char, NI_MAXHOST> number{};
        if (getnameinfo(each->ai_addr, each->ai_addrlen, number.data(), number.size(), nullptr, 0, NI_NUMERICHOST) == 0)
            hosts.numbers.emplace_back(number.data());
    }
    return hosts;
}

} // namespace

std::future<Hosts> lookUp(const std::string& host) {
    std::promise<Hosts> promise;
    std::future<Hosts> answer = promise.get_future();
    if (Hosts itself = askSystem(host, AI_NUMERICHOST); !itself.numbers.empty())
        promise.set_value(std::move(itself));
    else
        std::thread([host, promise = std::move(promise)]() mutable { promise.set_value(askSystem(host, 0)); }).detach();
    return answer;
}

} // namespace limner::net
