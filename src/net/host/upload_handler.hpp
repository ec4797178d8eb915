#pragma once

#include "host/replicator.hpp"
#include "host/roster.hpp"

namespace limner::net {

/// Checks the entities that clients share in a room that trusts them, and passes them to the Replicator.
class UploadHandler {
public:
    UploadHandler(const Roster& roster, Replicator& replicator) : roster_(roster), replicator_(replicator) {}

    /// Closes the connection if the upload is malformed or over a limit. `playedAt` is when the member's playout last
    /// advanced.
    void receive(RoomMember& member, const Update::Upload& upload, double now, double playedAt);
    /// Removes all the entities that the member shares.
    void removeAll(RoomMember& member);
    /// The same for a client whose page was reloaded, and whose clock starts again.
    void restart(RoomMember& member);

private:
    bool checkLimits(RoomMember& member, double now);

    const Roster& roster_;
    Replicator& replicator_;

    // Reused buffers.
    EntityList uploaded_;
    std::vector<RoomMember::OwnedEntity> ownedEntities_;
};

} // namespace limner::net
