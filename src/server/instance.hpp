#pragma once

#include "shard.hpp"
#include "storage/storage_api.hpp"
#include "transport/transport.hpp"

#include <limner/net/server.hpp>

#include <deque>

namespace limner::net {

using Games = std::map<std::string, std::function<std::unique_ptr<Room>()>, std::less<>>;

/// A server that is listening: its parts, and how they are joined.
class Instance {
public:
    /// Throws an Error that gives the cause.
    Instance(const ServerOptions& options, const Games& games);

    /// Such as "http://127.0.0.1:8080/".
    std::string url() const;
    int port() const { return address_.port; }
    /// If a room is stuck when the server stops, this ends the process, since that thread's data cannot be destroyed.
    void run();
    /// Any thread may call it.
    void stop() { transport_.stop(); }

private:
    MatchmakerOptions matchmakerOptions(RoomWorker::Seats games) const;
    /// Gives each shard the games, and returns the seats of each.
    RoomWorker::Seats hostGames(const Games& games);
    void route(const std::string& path, const std::function<Service&(Shard&)>& service, const RoutePolicy& policy,
               UpgradeCheck upgradeCheck = {});
    /// Why /healthz fails, or else empty.
    std::string_view healthProblem();
    void logStuckThread();
    void drain();

    const ServerOptions& options_;
    Log log_;
    SignIn signIn_;
    std::atomic<bool> draining_ = false;
    std::vector<RoomStats> threadStats_;
    Transport transport_;
    Transport::Address address_;
    std::optional<Matchmaker> matchmaker_; // after the members that its thread uses until it is destroyed
    Database database_;
    StorageApi storageApi_{database_};
    const PlayService::Parts playParts_;
    std::deque<Shard> shards_;
};

} // namespace limner::net
