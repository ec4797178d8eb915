#pragma once

#include "host/outbox.hpp"
#include "host/ride.hpp"
#include "host/service.hpp"
#include "host/snapshot_encoder.hpp"
#include "playout.hpp"
#include "shots.hpp"
#include "token_bucket.hpp"

namespace limner::net {

/// The engine's record of one player in a room. The game sees only the Player.
struct RoomMember : Player {
    /// A companion is a further player at another's machine, and uses that one's connection.
    enum class Role : std::uint8_t { Client, Bot, Companion, Spectator };

    /// The state that is reset for each new connection.
    struct Link {
        ClientConnection* connection = nullptr;
        AccountPtr account{}; ///< The account of the connection's address.
        bool fresh = true;    ///< The client missed the last snapshot, so the next must be complete.
        std::optional<std::uint32_t> ping{};
        double pingedAt = 0;
        std::uint64_t inputs = 0;
        std::uint32_t digest = notPredicting;
        std::size_t largest = 0; ///< The size of the largest packet that the client may still be reading.
        std::int32_t budget = SnapshotEncoder::largestBudget; ///< Falls while the connection is congested.
        std::size_t entityBytes = 0;                          ///< The size of the last snapshot's entities.
        EntityList uploaded{};
        std::optional<std::size_t> backlog{}; ///< In a recorded match, what the connection's was as the tick began.
    };
    /// An entity that the client shares.
    struct OwnedEntity {
        EntityId id = 0;      ///< The client's id for it.
        EntityId entity = 0;  ///< The Replicator's id for it, or 0 if it has passed to another client.
        std::size_t cost = 0; ///< The memory that is charged to the client's address.
    };
    /// The player as the clients last heard of it.
    struct Announced {
        std::string name;
        int score = 0;
        bool connected = false;
        int team = 0;
    };

    /// Seconds of inputs that may come at once, after a stall. More are dropped, so that no body outruns the clock.
    static constexpr double longestBurst = 0.4;

    // The input rate allows for a client's clock that runs a little fast.
    RoomMember(int tickRate, const AccountPtr& account)
        : account(account), outbox(account), steps(tickRate * 1.002, tickRate * longestBurst + 1) {}

    /// Whether it has, or may have, a connection of its own.
    bool hasLink() const { return role == Role::Client || role == Role::Spectator; }
    /// Calls `visit` with this member and with each of its companions.
    template <class Visit>
    void forParty(Visit visit) {
        visit(*this);
        for (RoomMember* companion : companions)
            if (companion) visit(*companion);
    }

    Role role = Role::Client;
    RoomMember* leader = nullptr; ///< A companion's, until that has left.
    std::array<RoomMember*, limit::localPlayers - 1> companions{};
    AccountPtr account; ///< The account of the address that took the seat. Null for a bot.
    Charge seat;
    std::string token;
    std::string credential; ///< The one that the player joined with. It is accepted for a resume even after it expires.
    std::shared_ptr<Ticket> ticket;
    bool isNamed = false; ///< The player's JWT fixes the name.
    std::uint32_t attempt = 0;
    double droppedAt = 0;
    bool welcomed = false; ///< The client has answered its welcome, so it has the resume token.
    bool leaving = false;
    std::pair<CloseCode, std::string> closeReason; ///< Set when the player is evicted.
    Link link;
    Outbox outbox;
    std::vector<ReliableMessage> joinMessages; ///< The messages that Room::join() sent to this player.
    std::optional<Announced> announced;
    InterestSet interest;

    TokenBucket steps;
    TokenBucket chatLines{2, 10}; ///< A change of name counts as a line.
    /// Allows twice the rate of a well-behaved client, and its whole backlog after a long stall.
    TokenBucket messageBytes{2 * limit::reliableByteRate, 24 * limit::reliableByteRate};

    TokenBucket queries{5, 20};
    TokenBucket uploads{50, 500};
    TokenBucket spawns{1000, 4096};

    Ref<> steered;                             ///< The value of `body` when the room last checked it.
    std::optional<std::int32_t> moment;        ///< The moment that was on screen for the latest input.
    std::optional<std::int32_t> sceneryMoment; ///< The one at which its body last met the shared solids.
    Ride ride;
    Shots shots;
    double steeredAt = 0;
    double stepsOwed = 0;  ///< The steps that the body needs to keep half the pace of the room.
    double inputClock = 0; ///< This and `uploadClock` are in seconds on the client's clock.
    double uploadClock = 0;
    Playout inputPlayout;
    Playout uploadPlayout;
    std::vector<OwnedEntity> ownedEntities;
};

} // namespace limner::net
