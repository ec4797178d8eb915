#pragma once

#include "host/inheritance.hpp"

namespace limner::net {

/// Checks the entities that clients share in a room that trusts them, and passes them to the Replicator.
class UploadHandler {
public:
    UploadHandler(const Roster& roster, Replicator& replicator, Inheritance& inheritance)
        : roster_(roster), replicator_(replicator), inheritance_(inheritance) {}

    /// Closes the connection if the upload is malformed or over a limit. `playedAt` is when the member's playout last
    /// advanced.
    void receive(RoomMember& member, const Update::Upload& upload, double now, double playedAt);
    /// Removes all the entities that the member shares, but for those that pass on.
    void removeAll(RoomMember& member);
    /// The same for a client whose page was reloaded, and whose clock starts again.
    void restart(RoomMember& member);

private:
    bool checkLimits(RoomMember& member, double now);
    /// The Replicator's id for an entity that is new to this member, or 0 if it claims one that is not on offer.
    EntityId admit(RoomMember& member, const Entity& entity);

    const Roster& roster_;
    Replicator& replicator_;
    Inheritance& inheritance_;

    // Reused buffers.
    EntityList uploaded_;
    std::vector<RoomMember::OwnedEntity> ownedEntities_;
};

} // namespace limner::net
