#pragma once

#include <limner/net/client.hpp>

namespace limner::net {

/// Asks a server for the public rooms of a game, once. To join one, give its id as Match::room.
///
///     net::RoomFinder finder({.game = "arena"});
///     ...
///     if (finder.update()) show(finder.rooms());
class RoomFinder {
public:
    /// Uses only the options' `server` and `game`.
    explicit RoomFinder(const ClientOptions& options);
    /// For the engine's own use.
    RoomFinder(const ClientOptions& options, std::unique_ptr<Network> network);
    RoomFinder(const RoomFinder&) = delete;
    RoomFinder& operator=(const RoomFinder&) = delete;
    ~RoomFinder();

    /// Call it in each tick. Returns true once the list has arrived, or the request has failed.
    bool update();
    const std::vector<RoomInfo>& rooms() const;
    /// Why the request failed, in words for a player.
    const std::string& problem() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace limner::net
