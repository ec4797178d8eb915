#pragma once

#include "cast.hpp"
#include "playout.hpp"
#include "spatial_grid.hpp"

#include <limner/group.hpp>

#include <functional>
#include <optional>

namespace limner::net {

/// What one player has in sight.
struct Outlook {
    struct Known {
        ActorId id = 0;
        std::uint64_t since = 0; ///< The number of the snapshot that brought it.
    };

    PlayerId player = 0;
    ActorId body = 0;
    std::optional<Extent> area; ///< Without one, everything.
    std::vector<Known> known;
};

/// All that a room shares. At each snapshot it encodes each actor's change once, for all who have it in sight, and it
/// remembers where they were shown, to rewind to.
class Troupe {
public:
    explicit Troupe(World& world) : seen_(world) {}

    /// Gives its id if it is shared already.
    ActorId share(Component& component);
    /// Makes it a player's body. `playout` is that of the player's inputs, if they come from afar.
    /// Returns the player whose it was, or 0.
    PlayerId embody(ActorId id, PlayerId player, const Playout* playout);
    /// Undoes that, unless it has become another's since.
    void release(ActorId id, PlayerId player);
    /// Notes how a body is after an input, whose time on its player's clock is given.
    void noteStep(ActorId id, double time);
    void noteTick();

    /// An actor that a client owns, and that has no component here.
    ActorId adopt(const Playout& playout);
    void noteClaim(ActorId id, const Figure& figure, double time);
    /// It goes once its path has been played.
    void dismiss(ActorId id);
    /// All that were adopted with it go now.
    void dismissAll(const Playout& playout);

    /// Takes the next snapshot.
    void publish();
    /// Brings an outlook up to that snapshot, and appends to `bytes` the changes from the one before, or if it is
    /// `fresh` from nothing.
    void show(Outlook& outlook, bool fresh, std::string& bytes);
    /// Calls `judge` with the components that an outlook has, placed as they were so many snapshots ago. Without an
    /// age they are as they are now.
    void rewind(const Outlook& outlook, std::optional<double> age, const std::function<void(const Group<>&)>& judge);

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
        ActorId id = 0;
        Ref<> component;
        Shared* shared = nullptr; // the component's
        bool claimed = false;     // by a client that is still there
        bool dismissed = false;
        PlayerId bodyOf = 0;
        Figure live;

        // What arrives in fits and starts is shown a little late, at an even pace.
        const Playout* playout = nullptr;
        std::vector<Sample> path;

        bool published = false;
        Figure shown;
        std::string change; // from the snapshot before
        std::string whole;  // made when somebody first needs it
        std::array<Past, remembered> past;

        void capture();
        void extendPath(double time);
        Numbers paced();
    };
    struct Sighted {
        ActorId id;
        Entry* entry;
        bool near; // rather than just outside
    };

    Entry* find(ActorId id) const;
    Entry& add();
    void listSighted(const Outlook& outlook);

    std::vector<std::unique_ptr<Entry>> entries_; // in the order of their ids
    ActorId lastId_ = 0;
    std::uint64_t snapshots_ = 0;

    // These are of the last snapshot, and hold places in entries_.

    std::vector<Extent> extents_;
    SpatialGrid grid_;

    Group<> seen_;
    int rewinding_ = 0;
    // Working memory.
    std::vector<std::uint32_t> places_;
    std::vector<Sighted> sighted_;
    std::vector<Outlook::Known> known_;
};

} // namespace limner::net
