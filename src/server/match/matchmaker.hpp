#pragma once

#include "host/handshake.hpp"
#include "matching.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace limner::net {

class Log;

struct MatchmakerOptions {
    std::map<std::string, int, std::less<>> games; ///< How many seats each has.
    std::string publicUrl{};                       ///< Such as "ws://example.com:8080".
    /// Whether `publicUrl` is only the listening address. If so, a local client is sent to the address that it used.
    bool guessedUrl = false;
    double addressShare = 1; ///< What the limits for each address are multiplied by.
    std::string redis{};     ///< Without one, the directory is in this process.
    /// How many players the whole server has, for the directory. It is called on the matchmaker's thread.
    std::function<std::size_t()> load{};
    /// Whether the first of two ids for a new room would be on the less busy thread. It is called on the same thread.
    std::function<bool(std::string_view, std::string_view)> isBetterId{};
};

/// Who is asking.
struct Requester {
    Identity identity{}; ///< Its id is empty unless a JWT gave it.
    std::string address{};
    std::string origin{}; ///< As in a Handshake.
};

/// Finds players their rooms, on this server or on any that shares its directory, and holds the seats of this server's
/// own. It has a thread of its own, on which it answers. Any thread may call it, and no call blocks.
class Matchmaker {
public:
    struct Stats {
        std::uint64_t matched = 0;
        std::uint64_t refused = 0;
        std::size_t rooms = 0;
        std::size_t heldSeats = 0;
        bool directoryUp = true;
    };

    /// Throws an Error if the address of Redis is malformed. If Redis is unreachable, that is only logged.
    Matchmaker(MatchmakerOptions options, Log& log);
    /// Answers what is waiting, and leaves the directory. Tickets may outlive it.
    ~Matchmaker();

    /// Each of these two calls `answer` exactly once. They check all that is in the request.
    void match(MatchRequest request, Requester requester, std::function<void(MatchAnswer)> answer);
    /// An empty game is all of them.
    void list(std::string game, const std::string& address, std::function<void(RoomsAnswer)> answer);

    /// Null unless it holds that seat in that room. A seat can be redeemed once.
    std::shared_ptr<Ticket> redeem(std::string_view room, std::string_view seat);
    /// From now on it gives no seat of its own, and sends those who ask to other servers.
    void drain();
    Stats stats() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace limner::net
