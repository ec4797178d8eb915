#pragma once

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

namespace limner::soak {

/// A socket on loopback. Only dial() blocks.
class Tcp {
public:
    Tcp(Tcp&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    ~Tcp() {
        if (descriptor_ >= 0) close(descriptor_);
    }

    /// Holds a free port. Until it listens, another program may bind the same.
    static Tcp reserve() {
        Tcp made(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        made.turnOn(SOL_SOCKET, SO_REUSEADDR);
        const sockaddr_in any = loopback(0);
        check(bind(made.descriptor_, reinterpret_cast<const sockaddr*>(&any), sizeof any), "bind");
        return made;
    }
    static Tcp dial(int port) {
        Tcp made(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        const sockaddr_in to = loopback(port);
        check(connect(made.descriptor_, reinterpret_cast<const sockaddr*>(&to), sizeof to), "connect");
        return made;
    }

    void listen() const { check(::listen(descriptor_, SOMAXCONN), "listen"); }
    std::optional<Tcp> accept() const {
        const int accepted = accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC);
        return accepted < 0 ? std::nullopt : std::optional(Tcp(accepted));
    }
    int port() const {
        sockaddr_in own{};
        socklen_t size = sizeof own;
        check(getsockname(descriptor_, reinterpret_cast<sockaddr*>(&own), &size), "getsockname");
        return ntohs(own.sin_port);
    }

    /// What has come, which may be empty. Nothing once it has ended.
    std::optional<std::string> read() const {
        static std::array<char, 1 << 16> buffer;
        const ssize_t size = recv(descriptor_, buffer.data(), buffer.size(), MSG_DONTWAIT);
        if (size > 0) return std::string(buffer.data(), size);
        return size < 0 && errno == EAGAIN ? std::optional("") : std::nullopt;
    }
    /// How many of the bytes are dealt with: all, if the other end has gone.
    std::size_t write(std::string_view bytes) const {
        const ssize_t size = send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (size >= 0) return size;
        return errno == EAGAIN ? 0 : bytes.size();
    }
    void finishWriting() const { shutdown(descriptor_, SHUT_WR); }

private:
    explicit Tcp(int descriptor) : descriptor_(descriptor) {
        check(descriptor, "socket");
        turnOn(IPPROTO_TCP, TCP_NODELAY);
    }

    void turnOn(int level, int option) const {
        const int on = 1;
        setsockopt(descriptor_, level, option, &on, sizeof on);
    }
    static void check(int result, const char* call) {
        if (result < 0) throw std::system_error(errno, std::generic_category(), call);
    }
    static sockaddr_in loopback(int port) { return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}}; }

    int descriptor_;
};

} // namespace limner::soak
