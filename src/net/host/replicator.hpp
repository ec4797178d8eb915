#pragma once

#include "entity_delta.hpp"
#include "host/account.hpp"
#include "host/snapshot_encoder.hpp"
#include "playout.hpp"

#include <limner/group.hpp>

#include <functional>
#include <optional>

namespace limner::net {

/// All that a room shares. It makes each snapshot, and remembers where they were shown in the last few, to rewind to.
class Replicator {
public:
    explicit Replicator(World& world) : seen_(world) {}

    /// Gives its id if it is shared already.
    EntityId share(Component& component);
    /// Makes it a player's body. `playout` is that of the player's inputs, if they come from afar.
    /// Returns the player whose it was, or 0.
    PlayerId assignBody(EntityId id, PlayerId player, const Playout* playout);
    /// Undoes that, unless it has become another's since.
    void release(EntityId id, PlayerId player);
    /// Notes how a body is after an input, whose time on its player's clock is given.
    void recordStep(EntityId id, double time);
    void recordTick();
    /// Whether the room has ever shared one of its own.
    bool hasComponents() const { return hasComponents_; }

    /// The most memory that a client's actor takes: its entry, its path, and its place in 64 players' Outlooks.
    static std::size_t costOf(const EntityState& state) { return (3 << 10) + 2 * state.textView().size(); }
    /// An actor that a client owns, and that has no component here. `account` is charged until it has gone.
    EntityId addClientEntity(const Playout& playout, Account& account, std::uint32_t source);
    void recordUpload(EntityId id, const EntityState& state, double time);
    /// It goes once its path has been played.
    void removeAfterPlayout(EntityId id);
    /// All that were adopted with it go now.
    void removeAllOf(const Playout& playout);

    /// Takes the next snapshot.
    void publish();
    SnapshotEncoder& encoder() { return encoder_; }
    /// Calls `judge` with the components that an outlook has, placed as they were so many snapshots ago. Without an
    /// age they are as they are now.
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
        bool clientOwned = false; // by a client that is still there
        bool removing = false;
        std::uint32_t source = 0;
        Charge charge;
        PlayerId bodyOf = 0;
        EntityState live;

        // What arrives in fits and starts is shown a little late, at an even pace.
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
    std::vector<EntityId> ids_;                   // theirs, to search
    EntityId lastId_ = 0;
    bool hasComponents_ = false;
    SnapshotEncoder encoder_;

    Group<> seen_;
    int rewinding_ = 0;
};

} // namespace limner::net
