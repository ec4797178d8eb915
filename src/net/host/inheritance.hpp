#pragma once

#include "host/message_sender.hpp"
#include "host/replicator.hpp"

namespace limner::net {

/// On a relay, keeps the entities that pass on when their owner goes, and offers each to one player after another,
/// starting with the host, until one claims it.
class Inheritance {
public:
    Inheritance(const Roster& roster, Replicator& replicator, MessageSender& messages)
        : roster_(roster), replicator_(replicator), messages_(messages) {}

    /// Takes those of a member's entities that pass on, and tells it so.
    void bequeath(RoomMember& member);
    /// Ends the offer of the entity with that key, and returns its id, or 0 if there is no such offer.
    EntityId claim(std::int32_t key);
    /// Tells a client that one of its entities is now another's.
    void tellLoss(RoomMember& member, EntityId ownId);
    /// Moves each offer on that has waited long enough.
    void update(double now);

private:
    struct Offer {
        EntityId entity = 0;
        PlayerId heir = 0;
        double since = 0;
        int refusals = 0;
    };

    const Roster& roster_;
    Replicator& replicator_;
    MessageSender& messages_;
    std::vector<Offer> offers_;
};

} // namespace limner::net
