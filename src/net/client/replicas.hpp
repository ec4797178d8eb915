#pragma once

#include "client/handlers.hpp"
#include "client/session.hpp"
#include "members.hpp"

#include <map>
#include <vector>

namespace limner::net {

/// How a shared solid has moved on screen in one tick.
struct SolidMove {
    Ref<> component;
    DrawnPose from, to;
    bool isTeleport = false;
};

/// The components that stand for a room's entities in a client's world.
class Replicas {
public:
    Replicas(World& world, const Handlers& handlers) : seen(world), world_(world), handlers_(handlers) {}
    Replicas(const Replicas&) = delete;
    Replicas& operator=(const Replicas&) = delete;
    ~Replicas();

    /// False once the world has been destroyed, which a script may do before it drops the client.
    bool hasWorld() const { return seen.internals()->world != nullptr; }
    /// Makes a component as the game's `make` says.
    Component& make(const Shared& what);
    bool trustsLooks() const;
    /// Null if it is not shown, or the game has destroyed it.
    Component* find(EntityId id) const;

    /// Writes an entity's state for this tick. One that `isPredicted` keeps its place and all that steering may change.
    void show(const EntityView& view, Session& session, bool isPredicted);
    void showHiddenFields(EntityId id, Audience audience, const Fields& fields) const;
    void hide(EntityId id);
    void hideAll();
    /// Takes a component, or none, as the entity's own. It is neither made nor announced.
    void adopt(EntityId id, const Ref<>& component);
    /// From now on shows the entity where the room has it. What it is away from that fades.
    void glideTo(EntityId id, Point place);
    /// Leaves an entity's component to the game, and ignores the entity from now on.
    void giveUp(EntityId id);

    /// Has the next announce() look at a component's cues and clip. A new one is announced first.
    void noteChange(Component& component, bool isNew = false);
    /// Calls onAppear and onCue, and starts clips.
    void announce();

    Group<> seen;
    std::vector<SolidMove> solidMoves; ///< Those of show(), until they are cleared.

private:
    struct Replica {
        Ref<> component{};
        PlayerId bodyOf = 0;
        DrawnPose pose{};
        Point error{};
    };
    struct Change {
        Ref<> component;
        bool isNew;
    };

    static void assignBody(Replica& replica, PlayerId bodyOf, Session& session);
    void place(Replica& replica, const EntityView& view);

    World& world_;
    const Handlers& handlers_;
    std::map<EntityId, Replica> replicas_;
    std::vector<Change> changes_;
};

} // namespace limner::net
