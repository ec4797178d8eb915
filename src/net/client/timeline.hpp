#pragma once

#include "client/room_state.hpp"
#include "entity_state.hpp"
#include "playout.hpp"

#include <deque>
#include <string_view>

namespace limner::net {

/// An entity, interpolated for one tick.
struct EntityView {
    EntityId id;
    const EntityState& state;
    DrawnPose place;
    Point speed; ///< In pixels a tick.
    bool isNew;
    FieldMask changed; ///< The fields that have changed since it was last shown. All are set for a new entity.

    bool teleported() const { return (changed >> field::Teleports & 1) != 0; }
    /// Writes the position, the angle, and the other fields that have changed. See Client::trustLooks.
    void applyTo(ComponentFields& fields, Shared& shared, bool trustLooks) const;
};

/// Buffers the latest snapshots, and interpolates between them. The moment on screen advances steadily, just far enough
/// behind for the next snapshot to have arrived.
class Timeline {
public:
    class Observer {
    public:
        /// Called in each tick for each entity in sight.
        virtual void show(const EntityView& view) = 0;
        /// The entity was removed, or is out of sight.
        virtual void hide(EntityId id) = 0;

    protected:
        ~Observer() = default;
    };

    enum class Result : std::uint8_t { Added, Malformed, TooMany };

    /// Starts on a new connection. In the same room, the entities stay on screen until the first snapshot.
    void restart(int roomRate, bool sameRoom);
    /// `inputs` is how many of the client's inputs the room had run by then.
    Result add(std::uint64_t tick, std::uint64_t inputs, bool fresh, std::string_view entities);
    /// An entity that a client shares appears only once `roomState` has that player, so a game always finds its owner.
    void advance(double seconds, RoomState& roomState, Observer& observer);

    /// The moment on screen, as an Input gives it.
    std::int32_t moment() const { return moment_; }
    /// How far that is behind the latest snapshot, in seconds.
    double delay() const;
    double shownTick() const { return shownTick_; }
    /// The room's tick as it sent what would arrive now.
    double arrivingTick() const { return frames_.empty() ? shownTick_ : playout_.arrivingTime() * roomRate_; }
    /// How many of the client's inputs have had all their effects shown.
    std::uint64_t shownInputs() const { return frames_.empty() ? 0 : frames_.front().inputs; }
    /// Where an entity is in the latest snapshot, if it is in that.
    std::optional<Point> latestPlace(EntityId id) const;

private:
    struct Frame {
        std::uint64_t tick = 0;
        std::uint64_t inputs = 0;
        EntityList entityList{};

        const Entity* find(EntityId id) const;
    };

    void dropFrame();
    void show(const Frame& from, const Frame* to, double share, double ticks, RoomState& roomState, Observer& observer);

    int roomRate_ = 60;
    std::deque<Frame> frames_;
    Playout playout_;
    std::int32_t moment_ = 0;
    double shownTick_ = 0;
    EntityList shown_;
    EntityList showing_; // memory for the next shown_
    EntityList spare_;   // memory for the next frame
    bool stale_ = false; // the entities on screen are from another room
};

} // namespace limner::net
