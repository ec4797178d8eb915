#pragma once

#include "cast.hpp"
#include "host/account.hpp"
#include "host/bulletin.hpp"
#include "playout.hpp"

#include <limner/group.hpp>

#include <functional>
#include <optional>

namespace limner::net {

/// All that a room shares. It makes each snapshot, and remembers where they were shown in the last few, to rewind to.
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
    /// Whether the room has ever shared one of its own.
    bool hasComponents() const { return hasComponents_; }

    /// The most memory that a client's actor takes: its entry, its path, and its place in 64 players' Outlooks.
    static std::size_t costOf(const Figure& figure) { return (3 << 10) + 2 * figure.words().size(); }
    /// An actor that a client owns, and that has no component here. `account` is charged until it has gone.
    ActorId adopt(const Playout& playout, Account& account, std::uint32_t source);
    void noteClaim(ActorId id, const Figure& figure, double time);
    /// It goes once its path has been played.
    void dismiss(ActorId id);
    /// All that were adopted with it go now.
    void dismissAll(const Playout& playout);

    /// Takes the next snapshot.
    void publish();
    Bulletin& bulletin() { return bulletin_; }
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
        std::uint32_t source = 0;
        Charge charge;
        PlayerId bodyOf = 0;
        Figure live;

        // What arrives in fits and starts is shown a little late, at an even pace.
        const Playout* playout = nullptr;
        std::vector<Sample> path;

        bool published = false;
        Figure shown;

        std::array<Past, remembered> past;

        void capture();
        void extendPath(double time);
        Numbers paced();
    };
    Entry* find(ActorId id) const;
    Entry& add();

    std::vector<std::unique_ptr<Entry>> entries_; // in the order of their ids
    std::vector<ActorId> ids_;                    // theirs, to search
    ActorId lastId_ = 0;
    bool hasComponents_ = false;
    Bulletin bulletin_;

    Group<> seen_;
    int rewinding_ = 0;
};

} // namespace limner::net
