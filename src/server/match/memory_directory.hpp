#pragma once

#include "match/directory.hpp"

#include <set>
#include <unordered_map>

namespace limner::net::matching {

/// A directory for the matchmakers of one thread. Its time is the latest that any of them has given it.
class MemoryDirectory final : public Directory {
public:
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
    struct Presence {
        ServerInfo member;
        double expires = 0;
        bool intact = false;
    };
    struct Index {
        std::set<std::pair<int, std::string>> rooms;
        std::string version;
    };

    void expire(double now);
    void remove(const std::string& server);
    /// With no listing, the room is removed.
    void file(const std::string& room, const Listing* listing);

    std::map<std::string, Presence> servers_;
    std::unordered_map<std::string, Listing> rooms_;
    std::unordered_map<std::string, Index> index_;
    std::map<std::string, double> drafts_;
    std::map<std::string, std::vector<ServerMessage>> inboxes_; // a server that has expired may still be listening
    std::uint64_t versions_ = 0;
    double time_ = 0;
};

} // namespace limner::net::matching
