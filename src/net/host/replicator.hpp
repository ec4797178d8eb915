#pragma once

#include "entity_delta.hpp"
#include "host/account.hpp"
#include "host/snapshot_encoder.hpp"
#include "playout.hpp"

#include <limner/group.hpp>

#include <functional>
#include <optional>

namespace limner::net {

/// The entities that a room shares. It takes each snapshot, and keeps their poses in the last few for rewinding.
class Replicator {
public:
    explicit Replicator(World& world) : seen_(world) {}

    /// Returns the existing id if the component is already shared.
    EntityId share(Component& component);
    /// Makes the entity a player's body. `playout` paces a remote player's inputs, and is null for a bot. Returns the
    /// player who had that body before, or 0.
    PlayerId assignBody(EntityId id, PlayerId player, const Playout* playout);
    /// Undoes assignBody(), unless another player has the body now.
    void release(EntityId id, PlayerId player);
    /// Records a body's state after an input. `time` is on the player's clock.
    void recordStep(EntityId id, double time);
    void recordTick();
    /// Whether the room has ever shared a component of its own.
    bool hasComponents() const { return hasComponents_; }

    /// The most memory that a client's entity takes: its entry, its path, and its place in 64 players' interest sets.
    static std::size_t costOf(const EntityState& state) { return (3 << 10) + 2 * state.textView().size(); }
    /// Adds an entity that a client owns, and that has no component here. `account` is charged until it is removed.
    EntityId addClientEntity(const Playout& playout, Account& account, std::uint32_t source);
    void recordUpload(EntityId id, const EntityState& state, double time);
    /// Removes a client's entity once its recorded path has been played.
    void removeAfterPlayout(EntityId id);
    /// At once removes all the entities that were added with this playout.
    void removeAllOf(const Playout& playout);

    /// Takes the next snapshot.
    void publish();
    SnapshotEncoder& encoder() { return encoder_; }
    /// Calls `judge` with the components in an interest set, placed as they were `age` snapshots ago. Without an age
    /// they are not moved.
    void rewind(const InterestSet& interest, std::optional<double> age,
                const std::function<void(const Group<>&)>& judge);

private:
    /// Enough for the longest rewind at any tick rate.
    static constexpr std::size_t remembered = 12;

    struct Sample {
        double time = 0;
        Numbers numbers{};
    };
    struct Past {
        Pose pose;
        bool hidden = false;
    };
    struct Entry {
        EntityId id = 0;
        Ref<> component;
        Shared* shared = nullptr; // the component's
        bool clientOwned = false; // shared by a client, and not yet withdrawn
        bool removing = false;
        std::uint32_t source = 0;
        Charge charge;
        PlayerId bodyOf = 0;
        EntityState live;

        // Samples arrive unevenly, so they are shown a little late, at an even pace.
        const Playout* playout = nullptr;
        std::vector<Sample> path;

        bool published = false;
        EntityState shown;

        std::array<Past, remembered> past;

        void capture();
        void extendPath(double time);
        Numbers paced();
    };
    Entry* find(EntityId id) const;
    Entry& add();

    std::vector<std::unique_ptr<Entry>> entries_; // in the order of their ids
    std::vector<EntityId> ids_;                   // the same ids, for a fast search
    EntityId lastId_ = 0;
    bool hasComponents_ = false;
    SnapshotEncoder encoder_;

    Group<> seen_;
    int rewinding_ = 0;
};

} // namespace limner::net
