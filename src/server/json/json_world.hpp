#pragma once

#include "host/service.hpp"
#include "token_bucket.hpp"
#include "json/json_request.hpp"

#include <limner/random.hpp>

#include <map>
#include <vector>

namespace limner::net {

/// One world of the JSON protocol. Clients say where they are, and everybody is told of everything, the sender too.
///
/// That cost is quadratic, so each address has a budget of bytes, and each tick a budget of copies. A move that does
/// not fit waits, and only a player's latest is kept.
class JsonWorld {
public:
    using Id = std::uint64_t;

    static constexpr double side = 2000;
    static constexpr double playerSide = 36;   ///< A player's place is the top left corner of its square.
    static constexpr double bulletSpeed = 600; ///< Pixels a second.
    static constexpr int hitPoints = 10;
    static constexpr std::size_t maxPlayers = 1000;
    static constexpr std::size_t maxCopiesInTick = 1 << 20;
    static constexpr std::size_t maxBullets = 8000;
    static constexpr std::size_t maxBulletsFromAddress = 2000;
    /// A client with more bytes than this unread is sent no moves or shots. It gets the outcome once it has caught up.
    static constexpr std::size_t longestBacklog = 128 << 10;

    /// False if it has closed the connection instead. Each id must be higher than the last. A player who comes with a
    /// name, from its token, cannot change it.
    bool join(Id id, ClientConnection& connection, const Handshake& handshake, Random& random);
    void leave(Id id);
    void receive(Id id, const JsonRequest& request, double now);
    void advance(double now);
    bool empty() const { return players_.empty(); }

private:
    /// What the players from one address have together.
    struct Share {
        std::size_t players = 0;
        std::size_t bullets = 0;
    };
    using Shares = std::map<AccountPtr, Share>;
    /// Numbers the broadcasts, from 1.
    using Serial = std::uint64_t;
    struct Member {
        Id id;
        ClientConnection* connection;
        Shares::iterator share;
        Point at;
        std::string_view color;
        std::string name;
        bool nameIsFixed;
        std::int64_t score = 0;
        bool unannounced = false; // it has moved since the others were told
        int hitsToTell = 0;
        // The last broadcast of each kind about it.
        Serial movedAt = 0;
        Serial renamedAt = 0;
        Serial scoredAt = 0;
        Serial missedFrom = 0;   // the first broadcast that it was not sent, if it is behind
        std::size_t backlog = 0; // the connection's backlog at the last tick
        // Each message is copied to everybody, so these bound what one client adds to the others' queues.
        TokenBucket moves{250, 250};
        TokenBucket shots{20, 40};
        TokenBucket words{5, 50};

        std::string state() const;
        std::string moveMessage() const;
        std::string nameMessage() const;
        std::string scoreMessage() const;
    };
    struct Bullet {
        Id shooter;
        Point at;
        Point velocity;
        double time; // when the bullet was at `at`
    };
    struct Target {
        Point at;
        Id id;
    };

    Member& member(Id id);
    void move(Member& from, Point to, double now);
    void announceMove(Member& mover, double now);
    void announceHits(Member& shooter, double now);
    void speak(Member& from, const JsonRequest& request, double now);
    void shoot(Member& from, const JsonRequest& request, double now);
    void moveBullets(double now);
    /// False once it has hit, or left the world.
    bool fly(Bullet& bullet, double now);
    void catchUp(Member& reader);

    /// Whether a player's address and the tick can both pay for a broadcast.
    bool canBroadcast(const Member& from, double now) const;
    /// Charges the sender's address. Those with over `backlog` bytes unread miss it.
    void broadcastFrom(const Member& from, std::string_view message, std::size_t backlog, double now);
    void broadcastToAll(std::string_view message);

    std::vector<Member> players_; // by id
    Shares shares_;
    std::vector<Bullet> bullets_;
    std::vector<Target> targets_; // the players from left to right, while bullets fly
    Serial serial_ = 0;
    std::size_t copies_ = 0; // in this tick
    std::size_t turn_ = 0;   // the player whose waiting move is looked at first
};

} // namespace limner::net
