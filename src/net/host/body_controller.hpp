#pragma once

#include "host/replicator.hpp"
#include "host/roster.hpp"

namespace limner::net {

/// Moves the players' bodies by their inputs, through the game's Room::steer().
class BodyController {
public:
    BodyController(Room& room, const Roster& roster, Replicator& replicator)
        : room_(room), roster_(roster), replicator_(replicator) {}

    /// Notices a change of Player::body, which the game writes directly.
    void trackBody(RoomMember& member);
    /// Destroys the body of a member who has left.
    void destroyBody(RoomMember& member);
    /// Runs one tick of a member's controls.
    void steer(RoomMember& member, const Controls& controls);
    /// Runs a client's inputs as they arrive, but no faster than the room's clock allows.
    void applyInputs(RoomMember& member, const Update::Steering& steering, double now);

    /// Before a tick: advances each client's playout, and steers for the clients that send too few inputs.
    void update(double now);
    /// The time of the last update().
    double updatedAt() const { return updatedAt_; }

private:
    void steerIfIdle(RoomMember& member, double now);

    Room& room_;
    const Roster& roster_;
    Replicator& replicator_;
    std::uint64_t updatedTick_ = 0;
    double updatedAt_ = 0;
};

} // namespace limner::net
