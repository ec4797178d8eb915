#pragma once

#include "support/process.hpp"
#include "transport/frame.hpp"
#include "transport/transport.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

struct ssl_st;

namespace limner::net {

/// Waits for up to a minute.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);
/// How often this process's servers have called the system to write to a socket, and to read one.
int socketWrites();
int socketReads();
/// Makes the system refuse them so many connections, for want of descriptors.
void failAccepts(int count);
/// Makes them take new connections for that IPv4 address's, or with null for what they are.
void seemToComeFrom(const char* address);

/// Waits until a server's program says where it listens.
int portOf(const Process& server);
/// A sample's value at /metrics, by its name and labels as they are written there. -1 if there is none.
double metric(int port, const std::string& sample);

/// A client that does only what it is told, to a server on this machine. A wait of a minute throws.
class RawClient {
public:
    struct Response {
        int status = 0;
        std::string head;
        std::string body;
    };
    struct Frame {
        Opcode opcode = Opcode::Close;
        std::string payload;
    };

    explicit RawClient(int port, const char* address = "127.0.0.1");
    RawClient(const RawClient&) = delete;
    RawClient& operator=(const RawClient&) = delete;
    ~RawClient();

    /// False if the connection has gone.
    bool write(std::string_view bytes) const;
    /// Fewer only if the connection has ended.
    std::string read(std::size_t count) const;
    bool hasInput() const;
    /// Reads on until the connection ends.
    std::string rest() const { return read(std::string::npos); }
    /// Goes on in TLS, trusting that certificate alone, for "localhost". False if the handshake fails.
    [[nodiscard]] bool secure(const std::string& trustedFile, int highestVersion = 0);
    /// The server's descriptor for this connection, if that is in this process.
    int otherEnd() const;

    Response response(bool hasBody = true) const;
    /// Each of `headers` ends in CRLF.
    Response get(const std::string& target, const std::string& headers = "") const;
    Response post(const std::string& target, const std::string& body, const std::string& headers = "") const;

    Response upgrade(const std::string& target, const std::string& headers = "") const;
    static std::string frameOf(std::string_view payload, Opcode opcode = Opcode::Text, bool last = true);
    bool send(std::string_view payload, Opcode opcode = Opcode::Text) const { return write(frameOf(payload, opcode)); }
    /// An empty close frame stands for the end of the connection.
    Frame frame() const;
    /// The next message, or a close frame such as "close 1008 why". Pings are answered.
    std::string next() const;
    /// The same, passing over all messages.
    std::string farewell() const;

private:
    int descriptor_;
    ssl_st* tls_ = nullptr;
};

/// A service that echoes, or obeys "send COUNT SIZE", "stream SIZE" (in each tick) and "close CODE REASON".
class ScriptedService final : public Service {
public:
    void opened(ClientConnection& connection, const Handshake& handshake, double now) override;
    void received(ClientConnection& connection, std::string_view message, double now) override;
    void closed(ClientConnection& connection, CloseCode code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !streams_.empty(); }

    /// Such as "open ROOM" and "close CODE".
    std::vector<std::string> events() const;
    [[nodiscard]] bool hears(const std::string& event) const;

    std::atomic<int> advances = 0;
    std::atomic<std::size_t> backlog = 0; ///< The latest, of a connection that streams.
    std::atomic<std::size_t> streamed = 0;

private:
    std::map<ClientConnection*, std::size_t> streams_;
    mutable std::mutex mutex_;
    std::vector<std::string> events_;
};

/// A transport with three threads, each with a ScriptedService at /. No timeout is near, unless a test sets it before
/// start().
struct Loopback : testing::Test {
    int start(const std::string& folder = "");
    void stop();
    void TearDown() override { stop(); }
    ScriptedService& scriptedServiceOf(std::string_view room) {
        return scriptedServices[threadOfRoom(room, scriptedServices.size())];
    }

    Limits limits{.request = 600, .heartbeat = 600, .linger = 600};
    RoutePolicy policy{.advanceRate = 200, .message = 1000, .byteRate = 1 << 20, .backlog = 8 << 20};
    UpgradeCheck upgradeCheck;
    std::function<void()> prepare; ///< Called just before it runs.
    std::array<ScriptedService, 3> scriptedServices;
    ScriptedService& scripted = scriptedServiceOf("");
    std::vector<std::string> logged; ///< To be read after stop().
    Log log{[this](const std::string& connection) { logged.push_back(connection); }};
    std::unique_ptr<Transport> transport;
    std::thread thread;
    int port = 0;
};

} // namespace limner::net
