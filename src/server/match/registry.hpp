#pragma once

#include "match/memory_directory.hpp"
#include "match/seating.hpp"

#include <functional>

namespace limner::net::matching {

/// Keeps this server and its rooms listed in the shared directory. It also lists them in a local one, which is used
/// while the shared one is unavailable. So nothing here throws DirectoryUnavailable.
class Registry {
public:
    /// `shared` may be null. `load` gives the server's players.
    Registry(ServerInfo self, Directory* shared, Seating& seating, std::function<std::size_t()> load,
             std::function<void(const std::string&)> log);

    const ServerInfo& self() const { return self_; }
    bool isUp() const { return !away_; }
    /// From the last query, which is made at least once in each heartbeat.
    const std::vector<ServerInfo>& knownMembers() const { return members_; }

    /// Announces the server if that is due, and lists what has changed. Returns the rooms that could not be listed.
    std::vector<std::string> publish(double now);
    /// Whether a room that the directory lacks has surely closed.
    bool isComplete(double now);
    void leave();

    // These forward to the Directory.
    const std::vector<ServerInfo>& members(double now);
    bool open(const Listing& draft, const std::string& indexKey, const std::string& version, double now);
    void removeListing(const Listing& listing);
    std::optional<Listing> find(const std::string& room, double now);
    std::optional<Listing> findByCode(const std::string& code, double now);
    Directory::Page under(const std::string& indexKey, std::size_t most, double now);
    bool send(const std::string& server, ServerMessage message);
    std::vector<ServerMessage> receive();
    /// Whether this server has sent itself a message that it has not yet received.
    bool hasLocalMessages() const { return !localMessages_.empty(); }

private:
    template <class Work>
    auto use(Work work);
    std::size_t currentLoad() const;
    void announce(double now);
    void lose(const DirectoryUnavailable& away);

    ServerInfo self_;
    Directory* shared_;
    MemoryDirectory own_;
    Seating& seating_;
    std::function<std::size_t()> load_;
    std::function<void(const std::string&)> log_;
    std::vector<ServerInfo> members_;
    std::vector<ServerMessage> localMessages_;
    bool away_ = false;
    bool announced_ = false;
    double nextHeartbeat_ = 0;
    double completeAt_ = 0;
};

} // namespace limner::net::matching
