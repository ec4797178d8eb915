#pragma once

#include "host/outbox.hpp"
#include "host/replicator.hpp"
#include "host/service.hpp"
#include "token_bucket.hpp"

namespace limner::net {

/// What a room keeps of a player. The game sees only the Player.
struct RoomMember : Player {
    /// What starts again with each connection.
    struct Link {
        ClientConnection* connection = nullptr;
        AccountPtr account{}; ///< That of the line's address.
        bool fresh = true;    ///< The client has not had the last snapshot.
        std::optional<std::uint32_t> ping{};
        double pingedAt = 0;
        std::uint64_t inputs = 0;
        std::uint32_t digest = notPredicting;
        std::size_t largest = 0;                              ///< Of the packets that the client may still be reading.
        std::int32_t budget = SnapshotEncoder::largestBudget; ///< It falls while the link cannot keep up.
        std::size_t entityBytes = 0;                          ///< In its last snapshot.
        EntityList uploaded{};
    };
    /// One of the client's own actors: its id there, and in the troupe.
    struct OwnedEntity {
        EntityId id = 0;
        EntityId entity = 0;
        std::size_t cost = 0; ///< What its address is charged for it.
    };
    /// What the clients have been told of it.
    struct Announced {
        std::string name;
        int score = 0;
        bool connected = false;
    };

    /// Seconds of inputs that may come at once, after a stall. More are dropped, so that no body outruns the clock.
    static constexpr double longestBurst = 0.4;

    // A client's clock may run a little fast.
    RoomMember(int tickRate, const AccountPtr& account)
        : account(account), outbox(account), steps(tickRate * 1.002, tickRate * longestBurst + 1) {}

    AccountPtr account; ///< That of the address which took the seat. A bot has none.
    Charge seat;
    std::string token;
    std::string credential; ///< What it joined with, which serves to resume even once it has expired.
    std::shared_ptr<Ticket> ticket;
    bool isNamed = false; ///< By its JWT.
    std::uint32_t attempt = 0;
    double droppedAt = 0;
    bool welcomed = false; ///< It is known to have had a welcome, and so to have its token.
    bool leaving = false;
    std::pair<CloseCode, std::string> closeReason; ///< Why, if it is expelled.
    Link link;
    Outbox outbox;
    std::vector<ReliableMessage> joinMessages; ///< The messages that Room::join() sent to it.
    std::optional<Announced> announced;
    InterestSet interest;

    TokenBucket steps;
    TokenBucket chatLines{2, 10}; ///< Lines of chat, and changes of name.
    /// Twice what an honest client sends, and all of that after a long stall.
    TokenBucket messageBytes{2 * limit::reliableByteRate, 24 * limit::reliableByteRate};

    TokenBucket uploads{50, 500};
    TokenBucket spawns{1000, 4096};

    Ref<> steered;                      ///< What `body` was when the room last looked.
    std::optional<std::int32_t> moment; ///< Of its latest input.
    double steeredAt = 0;
    double stepsOwed = 0;  ///< For its body to keep half the pace of the room.
    double inputClock = 0; ///< These two are in seconds on the client's clock.
    double uploadClock = 0;
    Playout inputPlayout;
    Playout uploadPlayout;
    std::vector<OwnedEntity> ownedEntities;
};

} // namespace limner::net
