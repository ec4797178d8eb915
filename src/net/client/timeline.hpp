#pragma once

#include "client/room_state.hpp"
#include "entity_state.hpp"
#include "playout.hpp"

#include <deque>
#include <string_view>

namespace limner::net {

/// One actor as a tick shows it.
struct EntityView {
    EntityId id;
    const EntityState& state;
    DrawnPose place;
    bool isNew;
    FieldMask changed; ///< Since it was last shown. A new one has them all.

    bool teleported() const { return (changed >> field::Teleports & 1) != 0; }
    /// Writes its place, its angle, and the other fields that have changed. See Client::trustLooks.
    void applyTo(ComponentFields& fields, Shared& shared, bool trustLooks) const;
};

/// The latest snapshots, and the moment among them that is on screen. That runs steadily, just far enough behind for
/// the next snapshot to have come.
class Timeline {
public:
    class Observer {
    public:
        /// Called in each tick for each actor in sight.
        virtual void show(const EntityView& view) = 0;
        /// It has gone, or is out of sight.
        virtual void hide(EntityId id) = 0;

    protected:
        ~Observer() = default;
    };

    enum class Result : std::uint8_t { Added, Malformed, TooMany };

    /// Starts on a new connection. What is shown stays until that has news, unless the room is another.
    void restart(int roomRate, bool sameRoom);
    Result add(std::uint64_t tick, bool fresh, std::string_view entities);
    /// An actor that a client shares appears only once the ledger has that client, so a game always finds its owner.
    void advance(double seconds, RoomState& roomState, Observer& observer);

    /// The moment on screen, as an Input gives it.
    std::int32_t moment() const { return moment_; }
    /// How far that is behind the latest snapshot, in seconds.
    double delay() const;

private:
    struct Frame {
        std::uint64_t tick = 0;
        EntityList entityList;
    };

    void dropFrame();
    void show(const Frame& from, const Frame* to, double share, RoomState& roomState, Observer& observer);

    int roomRate_ = 60;
    std::deque<Frame> frames_;
    Playout playout_;
    std::int32_t moment_ = 0;
    EntityList shown_;
    EntityList showing_; // memory for the next shown_
    EntityList spare_;   // memory for the next frame
    bool stale_ = false; // what is shown is of another room
};

} // namespace limner::net
