#pragma once

#include "transport/frame.hpp"
#include "transport/transport.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace limner::net {

/// Waits for up to a minute.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);
/// How often this process's servers have called the system to write to a socket.
int socketWrites();
/// Makes the system refuse them so many connections, for want of descriptors.
void failAccepts(int count);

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
    /// The server's descriptor for this connection, if that is in this process.
    int otherEnd() const;

    Response response(bool hasBody = true) const;
    /// Each of `headers` ends in CRLF.
    Response get(const std::string& target, const std::string& headers = "") const;

    Response upgrade(const std::string& target) const;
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
};

/// A service that echoes, or obeys "send COUNT SIZE", "stream SIZE" (in each tick) and "close CODE REASON".
class Puppet final : public Service {
public:
    void opened(Line& line, const Pass& pass, double now) override;
    void received(Line& line, std::string_view message, double now) override;
    void closed(Line& line, Farewell code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !streams_.empty(); }

    /// Such as "open ROOM" and "close CODE".
    std::vector<std::string> events() const;
    [[nodiscard]] bool hears(const std::string& event) const;

    std::atomic<int> advances = 0;
    std::atomic<std::size_t> backlog = 0; ///< The latest, of a line that streams.
    std::atomic<std::size_t> streamed = 0;

private:
    std::map<Line*, std::size_t> streams_;
    mutable std::mutex mutex_;
    std::vector<std::string> events_;
};

/// A transport on a thread of its own, with a Puppet at /. No timeout is near, unless a test sets it before start().
struct Loopback : testing::Test {
    int start(const std::string& folder = "");
    void stop();
    void TearDown() override { stop(); }

    Limits limits{.request = 600, .beat = 600, .linger = 600};
    Terms terms{.advanceRate = 200, .message = 1000, .byteRate = 1 << 20, .backlog = 8 << 20};
    Puppet puppet;
    std::vector<std::string> logged; ///< To be read after stop().
    Log log{[this](const std::string& line) { logged.push_back(line); }};
    std::unique_ptr<Transport> transport;
    std::thread thread;
    int port = 0;
};

} // namespace limner::net
