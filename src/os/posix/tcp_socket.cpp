#include "tcp_socket.hpp"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>

namespace limner::os {
namespace {

constexpr IpBytes mappedV4{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
constexpr std::size_t v4Start = 12;

using AddressList = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

std::error_code socketError(int number = errno) {
    return {number, std::generic_category()};
}

TcpSocket::Transfer transferOf(ssize_t result) {
    if (result >= 0) return {.size = static_cast<std::size_t>(result)};
    if (errno == EAGAIN || errno == EINTR) return {.mustWait = true};
    return {.error = socketError()};
}

void setTcpOption(int socket, int option, int value) {
    setsockopt(socket, IPPROTO_TCP, option, &value, sizeof value);
}

std::error_code openAndConnect(TcpSocket& socket, const sockaddr& address, socklen_t size) {
    const int handle = ::socket(address.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (handle < 0) return socketError();
    socket = TcpSocket(handle);
    return connect(handle, &address, size) == 0 || errno == EINPROGRESS ? std::error_code() : socketError();
}

} // namespace

std::optional<IpBytes> parseIpAddress(const std::string& text) {
    IpBytes address = mappedV4;
    if (inet_pton(AF_INET, text.c_str(), &address[v4Start]) == 1) return address;
    if (inet_pton(AF_INET6, text.c_str(), address.data()) == 1) return address;
    return std::nullopt;
}

std::string formatIpAddress(const IpBytes& address) {
    const bool isV4 = std::equal(address.begin(), address.begin() + v4Start, mappedV4.begin());
    std::array<char, INET6_ADDRSTRLEN> text{};
    inet_ntop(isV4 ? AF_INET : AF_INET6, &address[isV4 ? v4Start : 0], text.data(), text.size());
    return text.data();
}

ResolvedHost resolveHost(const std::string& host) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* first = nullptr;
    if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &first)) return {{}, gai_strerror(error)};
    const AddressList owner(first, freeaddrinfo);

    ResolvedHost resolved;
    for (const addrinfo* each = first; each; each = each->ai_next) {
        std::array<char, NI_MAXHOST> text{};
        if (getnameinfo(each->ai_addr, each->ai_addrlen, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST) == 0)
            resolved.addresses.emplace_back(text.data());
    }
    return resolved;
}

TcpSocket::~TcpSocket() {
    if (isOpen()) close(handle_);
}

std::error_code TcpSocket::startConnecting(const std::string& address, int port) {
    if (address.starts_with('/')) {
        sockaddr_un local{.sun_family = AF_UNIX, .sun_path = {}};
        if (address.size() >= sizeof local.sun_path) return socketError(ENAMETOOLONG);
        address.copy(local.sun_path, address.size());
        return openAndConnect(*this, reinterpret_cast<const sockaddr&>(local), sizeof local);
    }
    addrinfo hints{};
    hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    if (getaddrinfo(address.c_str(), std::to_string(port).c_str(), &hints, &found) != 0) return socketError(EINVAL);
    const AddressList owner(found, freeaddrinfo);
    return openAndConnect(*this, *found->ai_addr, found->ai_addrlen);
}

std::error_code TcpSocket::connectError() const {
    int error = 0;
    socklen_t size = sizeof error;
    getsockopt(handle_, SOL_SOCKET, SO_ERROR, &error, &size);
    return socketError(error);
}

TcpSocket::Transfer TcpSocket::receive(std::span<char> buffer) const {
    return transferOf(::recv(handle_, buffer.data(), buffer.size(), MSG_DONTWAIT));
}

TcpSocket::Transfer TcpSocket::send(std::string_view bytes) const {
    return transferOf(::send(handle_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL));
}

void TcpSocket::finishSending() const {
    shutdown(handle_, SHUT_WR);
}

bool TcpSocket::wait(Handle socket, Readiness readiness, std::chrono::milliseconds timeout) {
    pollfd wanted{socket, static_cast<short>(readiness == Readiness::Readable ? POLLIN : POLLOUT), 0};
    return poll(&wanted, 1, static_cast<int>(timeout.count())) > 0;
}

void TcpSocket::disableDelay() const {
    setTcpOption(handle_, TCP_NODELAY, 1);
}

void TcpSocket::limitUnsentBytes(int bytes) const {
    setTcpOption(handle_, TCP_NOTSENT_LOWAT, bytes);
}

// Linux resets this option whenever an acknowledgement has had to go alone.
void TcpSocket::delayAcknowledgement() const {
    setTcpOption(handle_, TCP_QUICKACK, 0);
}

} // namespace limner::os
