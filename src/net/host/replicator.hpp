#pragma once

#include "entity_delta.hpp"
#include "host/account.hpp"
#include "host/replicated_entity.hpp"
#include "host/snapshot_encoder.hpp"

#include <functional>

namespace limner::net {

/// The entities that a room shares. It takes each snapshot.
class Replicator {
public:
    /// Returns the existing id if the component is already shared.
    EntityId share(Component& component);
    /// Shares a component from launch(). `playout` is as for assignBody().
    void shareShot(Component& shot, const Playout* playout);
    /// Makes the entity a player's body. `playout` paces a remote player's inputs, and is null for a bot. Returns the
    /// player who had that body before, or 0.
    PlayerId assignBody(EntityId id, PlayerId player, const Playout* playout);
    /// Undoes assignBody(), unless another player has the body now.
    void release(EntityId id, PlayerId player);
    /// Stops pacing the shots of a player who has left.
    void releaseShots(const Playout& playout);
    /// Records a body's or a shot's state after an input. `time` is on the player's clock.
    void recordStep(EntityId id, double time);
    /// The same for a shot, which will make this move from one snapshot to the next.
    void recordShot(Component& shot, double time, Point step);
    /// Moves the part of a body's path that is yet to be shown.
    void shiftPath(EntityId id, Point from, Point to);
    void recordTick();
    /// Destroys every shared component.
    void destroyAll();
    /// Whether the room has ever shared a component of its own.
    bool hasComponents() const { return hasComponents_; }

    /// The most memory that a client's entity takes: its entry, its path, and its place in 64 players' interest sets.
    static std::size_t costOf(const EntityState& state) {
        return (3 << 10) + 2 * (state.recordBytes() + state.named.all().size() * sizeof(Fields::Field));
    }
    /// Adds an entity that a client owns, and that has no component here.
    EntityId addClientEntity();
    /// Makes it that client's. `account` is charged until it is removed.
    void assignClient(EntityId id, const Playout& playout, Account& account, std::uint32_t source);
    void recordUpload(EntityId id, const EntityState& state, double time);
    /// Removes a client's entity once its recorded path has been played.
    void removeAfterPlayout(EntityId id);
    /// At once removes all the entities that were added with this playout.
    void removeAllOf(const Playout& playout);

    /// Takes the next snapshot. `teamOf` gives a player's team.
    void publish(std::uint64_t tick, const std::function<int(PlayerId)>& teamOf);
    /// The tick of the latest snapshot.
    std::uint64_t publishedTick() const { return publishedTick_; }
    SnapshotEncoder& encoder() { return encoder_; }

    const ReplicatedEntity* find(EntityId id) const;
    ReplicatedEntity* find(EntityId id) { return const_cast<ReplicatedEntity*>(std::as_const(*this).find(id)); }
    /// The solids of the latest snapshot that are neither bodies nor crates.
    const std::vector<const ReplicatedEntity*>& scenery() const { return scenery_; }

private:
    ReplicatedEntity& add();
    void publishHidden(Audience audience, const std::function<int(PlayerId)>& teamOf);

    std::vector<std::unique_ptr<ReplicatedEntity>> entities_; // in the order of their ids
    std::vector<EntityId> ids_;                               // the same ids, for a fast search
    std::vector<const ReplicatedEntity*> scenery_;
    std::vector<ReplicatedEntity*> withHiddenFields_;
    EntityId lastId_ = 0;
    bool hasComponents_ = false;
    std::uint64_t publishedTick_ = 0;
    SnapshotEncoder encoder_;
};

} // namespace limner::net
