#include "server/loopback.hpp"

#include "strings.hpp"

#include <arpa/inet.h>
#include <netdb.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace {
std::atomic<int> writeCalls = 0;
std::atomic<int> readCalls = 0;
std::atomic<int> acceptsToFail = 0;
std::atomic<in_addr_t> disguise = 0;
} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names
extern "C" {
int __real_accept(int, sockaddr*, socklen_t*);
ssize_t __real_send(int, const void*, std::size_t, int);
ssize_t __real_recv(int, void*, std::size_t, int);

int __wrap_accept(int socket, sockaddr* address, socklen_t* size) {
    if (acceptsToFail > 0) {
        --acceptsToFail;
        errno = EMFILE;
        return -1;
    }
    const int accepted = __real_accept(socket, address, size);
    if (accepted >= 0 && disguise != 0) reinterpret_cast<sockaddr_in*>(address)->sin_addr.s_addr = disguise;
    return accepted;
}

ssize_t __wrap_send(int socket, const void* bytes, std::size_t size, int flags) {
    ++writeCalls;
    return __real_send(socket, bytes, size, flags);
}

ssize_t __wrap_recv(int socket, void* bytes, std::size_t size, int flags) {
    if (flags & MSG_DONTWAIT) ++readCalls; // a RawClient waits
    return __real_recv(socket, bytes, size, flags);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace limner::net {

int socketWrites() {
    return writeCalls;
}

int socketReads() {
    return readCalls;
}

void failAccepts(int count) {
    acceptsToFail = count;
}

void seemToComeFrom(const char* address) {
    disguise = address ? inet_addr(address) : 0;
}

bool eventually(const std::function<bool()>& condition) {
    const double deadline = serverTime() + 60;
    while (!condition()) {
        if (serverTime() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

int portOf(const Process& server) {
    std::string line;
    const bool said = eventually([&] {
        line = server.output();
        line.erase(0, line.find("Listening on"));
        return line.find('\n') != std::string::npos;
    });
    if (!said) throw Error("the server has not started: " + server.output());
    return std::stoi(line.substr(line.rfind(':', line.find('\n')) + 1));
}

double metric(int port, const std::string& sample) {
    const std::string text = RawClient(port).get("/metrics").body;
    const std::size_t at = text.find('\n' + sample + ' ');
    return at == std::string::npos ? -1 : std::stod(text.substr(at + sample.size() + 2));
}

RawClient::RawClient(int port, const char* address) {
    addrinfo hints{};
    hints.ai_flags = AI_NUMERICHOST;
    addrinfo* found = nullptr;
    if (getaddrinfo(address, std::to_string(port).c_str(), &hints, &found) != 0) throw Error("not an address");
    descriptor_ = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const timeval minute{60, 0};
    for (const int way : {SO_RCVTIMEO, SO_SNDTIMEO}) setsockopt(descriptor_, SOL_SOCKET, way, &minute, sizeof minute);
    const int window = 64 << 10; // fixed, so that it is known how much a client that does not read can take
    setsockopt(descriptor_, SOL_SOCKET, SO_RCVBUF, &window, sizeof window);
    const int failed = connect(descriptor_, found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    if (failed != 0) throw Error("cannot connect");
}

RawClient::~RawClient() {
    SSL_free(tls_);
    close(descriptor_);
}

bool RawClient::secure(const std::string& trustedFile, int highestVersion) {
    std::signal(SIGPIPE, SIG_IGN); // OpenSSL uses write()
    const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
    SSL_CTX_load_verify_file(context.get(), trustedFile.c_str());
    SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_security_level(context.get(), 0); // so that it will offer what the server must refuse
    SSL_CTX_set_min_proto_version(context.get(), 0);
    SSL_CTX_set_max_proto_version(context.get(), highestVersion);
    tls_ = SSL_new(context.get());
    SSL_set1_host(tls_, "localhost");
    SSL_set_fd(tls_, descriptor_);
    return SSL_connect(tls_) == 1;
}

bool RawClient::write(std::string_view bytes) const {
    if (tls_) return SSL_write(tls_, bytes.data(), static_cast<int>(bytes.size())) > 0;
    return sendto(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL, nullptr, 0) == std::ssize(bytes);
}

std::string RawClient::read(std::size_t count) const {
    std::string bytes;
    while (bytes.size() < count) {
        std::array<char, 16 << 10> part;
        const std::size_t wanted = std::min(part.size(), count - bytes.size());
        const ssize_t size =
            tls_ ? SSL_read(tls_, part.data(), static_cast<int>(wanted)) : recv(descriptor_, part.data(), wanted, 0);
        if (size < 0 && errno == EINTR) continue;
        if (size < 0 && errno == EAGAIN) throw Error("the server has sent nothing for a minute");
        if (size <= 0) break;
        bytes.append(part.data(), size);
    }
    return bytes;
}

bool RawClient::hasInput() const {
    pollfd asked{descriptor_, POLLIN, 0};
    return poll(&asked, 1, 0) == 1;
}

int RawClient::otherEnd() const {
    sockaddr_storage own{};
    socklen_t size = sizeof own;
    getsockname(descriptor_, reinterpret_cast<sockaddr*>(&own), &size);
    for (int other = 0; other < 1024; ++other) {
        sockaddr_storage peer{};
        if (getpeername(other, reinterpret_cast<sockaddr*>(&peer), &size) == 0 && std::memcmp(&own, &peer, size) == 0)
            return other;
    }
    return -1;
}

RawClient::Response RawClient::response(bool hasBody) const {
    Response answer;
    while (!answer.head.ends_with("\r\n\r\n")) {
        const std::string byte = read(1);
        if (byte.empty()) return answer;
        answer.head += byte;
    }
    answer.status = std::stoi(answer.head.substr(9, 3));
    constexpr std::string_view length = "Content-Length: ";
    if (const std::size_t at = answer.head.find(length); hasBody && at != std::string::npos)
        answer.body = read(std::stoul(answer.head.substr(at + length.size())));
    return answer;
}

RawClient::Response RawClient::get(const std::string& target, const std::string& headers) const {
    write("GET " + target + " HTTP/1.1\r\nHost: test\r\n" + headers + "\r\n");
    return response();
}

RawClient::Response RawClient::post(const std::string& target, const std::string& body,
                                    const std::string& headers) const {
    write("POST " + target + " HTTP/1.1\r\nHost: test\r\nContent-Length: " + std::to_string(body.size()) + "\r\n" +
          headers + "\r\n" + body);
    return response();
}

RawClient::Response RawClient::upgrade(const std::string& target, const std::string& headers) const {
    return get(target, headers + "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                                 "Sec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==\r\n");
}

std::string RawClient::frameOf(std::string_view payload, Opcode opcode, bool last) {
    std::string frame(FrameHeader(opcode, payload.size()).bytes());
    if (!last) frame[0] &= 0x7f;
    frame[1] |= '\x80';
    return frame.append(4, '\0').append(payload); // a mask of zeros
}

RawClient::Frame RawClient::frame() const {
    const std::string start = read(2);
    if (start.size() < 2) return {};
    std::size_t size = static_cast<unsigned char>(start[1]);
    if (size >= 126)
        for (const unsigned char byte : read(std::exchange(size, 0) == 126 ? 2 : 8)) size = size << 8 | byte;
    return {static_cast<Opcode>(start[0] & 0xf), read(size)};
}

std::string RawClient::next() const {
    for (;;) {
        const auto [opcode, payload] = frame();
        if (opcode == Opcode::Text || opcode == Opcode::Binary) return payload;
        if (opcode == Opcode::Ping) send(payload, Opcode::Pong);
        if (opcode != Opcode::Close) continue;
        if (payload.size() < 2) return "close without a frame";
        const int code = static_cast<unsigned char>(payload[0]) << 8 | static_cast<unsigned char>(payload[1]);
        return "close " + std::to_string(code) + " " + payload.substr(2);
    }
}

std::string RawClient::farewell() const {
    for (;;)
        if (std::string message = next(); message.starts_with("close ")) return message;
}

void ScriptedService::opened(ClientConnection& connection, const Handshake& handshake, double /*now*/) {
    streams_[&connection] = 0;
    const std::scoped_lock lock(mutex_);
    events_.push_back("open " + handshake.room);
}

void ScriptedService::received(ClientConnection& connection, std::string_view message, double /*now*/) {
    EXPECT_TRUE(streams_.contains(&connection));
    std::string_view rest = message;
    const std::string_view order = takeUntil(rest, " ");
    const auto number = [&] { return std::stoul(std::string(takeUntil(rest, " "))); };
    if (order == "send") {
        const std::size_t count = number();
        const std::string each(number(), 'x');
        for (std::size_t i = 0; i < count; ++i) connection.send(each);
    } else if (order == "stream") {
        streams_[&connection] = number();
    } else if (order == "close") {
        const auto code = static_cast<CloseCode>(number());
        streams_.erase(&connection);
        connection.send("last words");
        connection.close(code, rest);
    } else {
        connection.send(message);
    }
}

void ScriptedService::closed(ClientConnection& connection, CloseCode code, double /*now*/) {
    EXPECT_EQ(streams_.erase(&connection), 1U);
    const std::scoped_lock lock(mutex_);
    events_.push_back("close " + std::to_string(static_cast<int>(code)));
}

void ScriptedService::advance(double /*now*/) {
    ++advances;
    for (const auto& [connection, size] : streams_) {
        if (size == 0) continue;
        backlog = connection->backlog();
        if (backlog > 32 << 10) continue;
        connection->send(std::string(size, 's'));
        streamed += size;
    }
}

std::vector<std::string> ScriptedService::events() const {
    const std::scoped_lock lock(mutex_);
    return events_;
}

bool ScriptedService::hears(const std::string& event) const {
    return eventually([&] { return testing::Value(events(), testing::Contains(event)); });
}

int Loopback::start(const std::string& folder) {
    transport = std::make_unique<Transport>(log, limits, scriptedServices.size());
    transport->serve({.serve = folder});
    port = transport->listen("127.0.0.1", 0).port;
    std::vector<Service*> services;
    services.reserve(scriptedServices.size());
    for (ScriptedService& each : scriptedServices) services.push_back(&each);
    transport->route("/", services, policy, upgradeCheck);
    if (prepare) prepare();
    thread = std::thread([this] { EXPECT_TRUE(transport->run()); });
    return port;
}

void Loopback::stop() {
    if (!thread.joinable()) return;
    transport->stop();
    thread.join();
}

} // namespace limner::net
