#pragma once

#include "strings.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace limner::net::matching {

/// Players meet only within one of these.
struct Pool {
    std::string game{};
    std::string mode{};
    int size = 0;

    auto operator<=>(const Pool&) const = default;
};

/// What the directory says of a room. It may be out of date: only the owner knows.
struct Listing {
    std::string room{};
    std::string owner{};
    std::string url{}; ///< The owner's.
    Pool pool{};
    std::string code{}; ///< Empty if it is public.
    int players = 0;    ///< 0 in a draft, which is the entry of a room that is still to be made.
    std::optional<double> rating{};
    double changed = 0; ///< When it last gained or lost a player.
    bool locked = false;
    int yielding = 0;     ///< How many of the players only hold a seat that another could take.
    bool surplus = false; ///< All its players are from one address, which has many rooms. It is listed after the rest.

    int firmPlayers() const { return players - yielding; }
};

/// What a server says of itself.
struct ServerInfo {
    std::string id{};
    std::string url{};
    std::map<std::string, int, std::less<>> games{};
    std::size_t load = 0;
    bool draining = false;
};

/// From one server to another: a request for a seat, its answer, or the release of a seat that came too late.
struct ServerMessage {
    enum class Kind : std::uint8_t { Ask, Release, Seat, Full, Locked, Retry, Gone, Draining, Greedy, Busy, Hoarding };

    Kind kind = Kind::Ask;
    std::string from{};
    std::uint64_t serial = 0; ///< Chosen by the requesting server, and repeated in the answer.
    std::string room{};
    std::string seat{};
    // The remaining fields are only for Kind::Ask.
    std::string code{};
    std::string identity{};
    std::string address{};
    std::optional<double> rating{};
    bool keepsToBand = false;
    double expires = 0;
};

/// The index lists rooms under keys, ordered by rank and then by id. A key has no spaces.
struct IndexEntry {
    std::string indexKey;
    int rank = 0;
};

/// Lists the rooms that have a free seat, fullest first, so full rooms cost a request nothing. Seats that yield count
/// as free.
std::string vacancyKey(const Pool& pool);
std::string codeKey(std::string_view code);
std::string ownerKey(std::string_view owner);
/// An empty game is all of them. Rooms with a free seat are first, and surplus ones last.
std::string publicRoomsKey(std::string_view game);
std::vector<IndexEntry> indexEntriesOf(const Listing& listing);

/// The directory cannot be reached, or refuses a call. The message is safe to log.
struct DirectoryUnavailable : Error {
    using Error::Error;
};

/// Lists the servers and their rooms, and carries messages between the servers. Each call is atomic, and may throw
/// DirectoryUnavailable. Times are on the caller's clock.
class Directory {
public:
    struct Page {
        std::vector<Listing> rooms{};
        bool hasMore = false;
        std::string version{}; ///< Changes when a room is added under the key. Empty while the key has no rooms.
    };
    struct Change {
        Listing listing{};    ///< With no players, the room has closed.
        bool revives = false; ///< Whether to list it even if its entry has gone.
    };

    virtual ~Directory() = default;

    /// Keeps the server and its rooms listed for `life` more seconds. False if any may have been lost since the last
    /// call.
    virtual bool announce(const ServerInfo& server, double life, double now) = 0;
    virtual void leave(const std::string& server) = 0;
    virtual std::vector<ServerInfo> members(double now) = 0;

    /// Lists a draft for `life` seconds, and adds one to its owner's load. Fails if the key's version has changed or
    /// the owner has gone.
    virtual bool open(const Listing& draft, const std::string& indexKey, const std::string& version, double life,
                      double now) = 0;
    /// Applies an owner's changes to its rooms. Returns the rooms that could not be listed: all, if the owner has gone.
    virtual std::vector<std::string> update(const std::string& owner, std::size_t load, std::span<const Change> changes,
                                            double now) = 0;
    /// Removes the entry of a room whose owner is silent.
    virtual void removeListing(const Listing& listing) = 0;
    virtual std::optional<Listing> find(const std::string& room, double now) = 0;
    virtual Page under(const std::string& indexKey, std::size_t most, double now) = 0;

    /// False if that server is surely not listening.
    virtual bool send(const std::string& server, const ServerMessage& message) = 0;
    virtual std::vector<ServerMessage> receive(const std::string& server) = 0;
};

} // namespace limner::net::matching
