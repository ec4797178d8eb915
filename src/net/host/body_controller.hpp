#pragma once

#include "host/rewinder.hpp"
#include "host/roster.hpp"

namespace limner::net {

/// Moves the players' bodies and shots by their inputs, through the game's Room::steer().
class BodyController {
public:
    /// Makes the component for a shot, and adds it to the room. A script replaces it.
    std::function<Component&()> makeShot = [this]() -> Component& { return room_.spawn(); };

    BodyController(Room& room, const Roster& roster, Replicator& replicator)
        : room_(room), roster_(roster), replicator_(replicator), rewinder_(room, replicator) {}

    /// Notices a change of Player::body, which the game writes directly.
    void trackBody(RoomMember& member);
    /// Destroys the body of a member who has left. Its shots fly on.
    void destroyBody(RoomMember& member);
    /// Runs one tick of a member's controls.
    void steer(RoomMember& member, const Controls& controls);
    /// Runs a client's inputs as they arrive, but no faster than the room's clock allows.
    void applyInputs(RoomMember& member, const Update& update, double now);
    /// See Room::rewind(). `longest` is in seconds.
    void rewind(const RoomMember& member, double longest, const std::function<void(const Group<>&)>& judge);

    /// Before a tick: advances each client's playout, and steers for the clients that send too few inputs.
    void update(double now);
    /// After a tick: moves the riders with their lifts.
    void followRides();
    /// The time of the last update().
    double updatedAt() const { return updatedAt_; }

private:
    void applyInput(RoomMember& member, const Input& input, double now);
    void stepBody(RoomMember& member, const Controls& controls, std::span<const MovingSolid> moving);
    void stepShots(RoomMember& member, std::span<const MovingSolid> moving);
    void steerIfIdle(RoomMember& member, double now);

    Room& room_;
    const Roster& roster_;
    Replicator& replicator_;
    Rewinder rewinder_;
    std::uint64_t updatedTick_ = 0;
    double updatedAt_ = 0;
};

} // namespace limner::net
