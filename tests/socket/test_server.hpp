// A blocking WebSocket server for the client's tests. It shares no code with the client, and is quick to compile.
#pragma once

#include <netinet/in.h>
#include <openssl/evp.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace limner::net {

/// A socket that is bound to a free port on loopback.
class Listener {
public:
    explicit Listener(int family = AF_INET, bool listens = true) : socket_(::socket(family, SOCK_STREAM, 0)) {
        sockaddr_in v4{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
        sockaddr_in6 v6{AF_INET6, 0, 0, in6addr_loopback, 0};
        auto* address = family == AF_INET ? reinterpret_cast<sockaddr*>(&v4) : reinterpret_cast<sockaddr*>(&v6);
        socklen_t size = family == AF_INET ? sizeof v4 : sizeof v6;
        if (bind(socket_, address, size) == 0 && (!listens || listen(socket_, 8) == 0) &&
            getsockname(socket_, address, &size) == 0)
            port_ = ntohs(family == AF_INET ? v4.sin_port : v6.sin6_port);
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { close(socket_); }

    /// 0 if the system refused.
    int port() const { return port_; }
    bool hasConnection() const {
        pollfd wanted{socket_, POLLIN, 0};
        return poll(&wanted, 1, 0) == 1;
    }
    int accept() const { return ::accept(socket_, nullptr, nullptr); }

private:
    int socket_;
    int port_ = 0;
};

/// The server's end of one connection.
class Peer {
public:
    enum Opcode : std::uint8_t { Text = 1, Binary = 2, Close = 8 };

    SSL* tls = nullptr; ///< If it is set, all reads and writes go through it.
    int closeCode = 0;  ///< From the client's close frame.

    explicit Peer(const Listener& listener) : socket_(listener.accept()) {}
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    ~Peer() { ::close(socket_); }

    int descriptor() const { return socket_; }

    void writeBytes(std::string_view bytes) const {
        for (long sent = 0; !bytes.empty(); bytes.remove_prefix(sent)) {
            sent = tls ? SSL_write(tls, bytes.data(), static_cast<int>(bytes.size()))
                       : ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
            if (sent <= 0) return;
        }
    }
    std::string readRequest() const {
        std::string request;
        for (std::string byte; !request.ends_with("\r\n\r\n") && !(byte = readBytes(1)).empty();) request += byte;
        return request;
    }
    /// Answers the handshake. False if the client sent none.
    bool accept() const {
        const std::string request = readRequest();
        const std::string header = "Sec-WebSocket-Key: ";
        const std::size_t found = request.find(header);
        if (found == std::string::npos) return false;
        const std::string key = request.substr(found + header.size(), 24) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
        std::array<unsigned char, 20> digest{};
        std::array<unsigned char, 29> encoded{};
        EVP_Digest(key.data(), key.size(), digest.data(), nullptr, EVP_sha1(), nullptr);
        EVP_EncodeBlock(encoded.data(), digest.data(), digest.size());
        writeBytes("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                   "Sec-WebSocket-Accept: " +
                   std::string(encoded.begin(), encoded.end() - 1) + "\r\n\r\n");
        return true;
    }

    void write(std::string_view payload, Opcode opcode = Binary) const {
        const std::size_t size = payload.size();
        const int sizeBytes = size < 126 ? 0 : size < 65536 ? 2 : 8;
        std::string frame{static_cast<char>(0x80 | opcode), static_cast<char>(sizeBytes == 0   ? size
                                                                              : sizeBytes == 2 ? 126
                                                                                               : 127)};
        for (int byte = sizeBytes - 1; byte >= 0; --byte) frame += static_cast<char>(size >> 8 * byte);
        writeBytes(frame.append(payload));
    }
    /// The next message, which must be one masked binary frame. Nothing once the connection has closed.
    std::optional<std::string> read() {
        const std::string header = readBytes(2);
        if (header.size() < 2) return std::nullopt;
        std::size_t size = header[1] & 127;
        if (size > 125) size = bigEndian(readBytes(size == 126 ? 2 : 8));
        const std::string mask = readBytes(4);
        std::string payload = readBytes(size);
        if (payload.size() < size) return std::nullopt;
        for (std::size_t i = 0; i < size; ++i) payload[i] = static_cast<char>(payload[i] ^ mask[i % 4]);
        if ((header[0] & 15) != Close) return header[0] == static_cast<char>(0x80 | Binary) ? payload : "not binary";
        closeCode = static_cast<int>(bigEndian(payload.substr(0, 2)));
        if (!closing_) write(payload, Close);
        return std::nullopt;
    }
    /// Each message, and then the close code.
    std::vector<std::string> readAll() {
        std::vector<std::string> all;
        while (auto message = read()) all.push_back(*message);
        all.push_back("closed " + std::to_string(closeCode));
        return all;
    }
    /// Sends a close frame, and waits for the client's.
    void close(int code, const std::string& reason) {
        closing_ = true;
        write(std::string{static_cast<char>(code >> 8), static_cast<char>(code)} + reason, Close);
        readAll();
    }

private:
    static std::size_t bigEndian(const std::string& bytes) {
        std::size_t number = 0;
        for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
        return number;
    }
    /// Returns fewer if the connection ends.
    std::string readBytes(std::size_t size) const {
        std::string bytes(size, '\0');
        for (std::size_t done = 0; done < size;) {
            const long got = tls ? SSL_read(tls, &bytes[done], static_cast<int>(size - done))
                                 : ::recv(socket_, &bytes[done], size - done, 0);
            if (got <= 0) return bytes.substr(0, done);
            done += got;
        }
        return bytes;
    }

    int socket_;
    bool closing_ = false;
};

} // namespace limner::net
