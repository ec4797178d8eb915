#pragma once

#include "match/directory.hpp"
#include "match/redis_link.hpp"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace limner::net::matching {

/// A Directory in Redis, for one thread to call. A background thread receives messages and makes the connections. So
/// only the first call to a hung Redis waits, and later calls throw at once until it is back.
class RedisDirectory final : public Directory {
public:
    /// `wake` is called when a message has come. This waits briefly for the first attempt to connect, even if it fails.
    RedisDirectory(RedisAddress address, std::string server, std::function<void()> wake);

    bool announce(const ServerInfo& server, double life, double now) override;
    void leave(const std::string& server) override;
    std::vector<ServerInfo> members(double now) override;
    bool open(const Listing& draft, const std::string& indexKey, const std::string& version, double life,
              double now) override;
    std::vector<std::string> update(const std::string& owner, std::size_t load, std::span<const Change> changes,
                                    double now) override;
    void removeListing(const Listing& listing) override;
    std::optional<Listing> find(const std::string& room, double now) override;
    Page under(const std::string& indexKey, std::size_t most, double now) override;
    bool send(const std::string& server, const ServerMessage& message) override;
    std::vector<ServerMessage> receive(const std::string& server) override;

private:
    struct Connection {
        RedisLink link;
        std::string script{}; // its digest
    };

    template <class Work>
    RedisLink::Reply use(Work work);
    RedisLink::Reply run(const std::vector<std::string>& arguments);
    void keepConnected(const std::stop_token& stop);
    void listen(RedisLink& link);

    const RedisAddress address_;
    const std::string server_;
    const std::function<void()> wake_;
    std::atomic<double> ahead_ = 0; // how far Redis's clock is ahead of this server's

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::shared_ptr<Connection> connection_;
    std::string problem_; // why there is none
    std::vector<ServerMessage> inbox_;
    std::jthread thread_;
};

} // namespace limner::net::matching
