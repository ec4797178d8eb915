#include "motion.hpp"

#include "cameras.hpp"
#include "collision.hpp"
#include "component_access.hpp"
#include "recording.hpp"
#include "solid/velocity.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner {
namespace {

/// Whether a component is fully outside, and either has been inside or is heading further out. `inside` is the main
/// camera's reach, and each added camera that draws the component has its own.
bool hasLeftWorld(const WorldState& state, Component& c, const Aabb& inside) {
    const auto forEveryReach = [&](auto holds) {
        return holds(inside) && std::all_of(state.cameras.begin() + 1, state.cameras.end(), [&](const Camera* added) {
                   return !added->draws(c.layer) || holds(reachOf(*added));
               });
    };
    const Aabb box = aabbOf(c);
    if (!forEveryReach([&](const Aabb& reach) { return !box.touches(reach); }))
        return !ComponentAccess::entered(c, true);
    if (ComponentAccess::entered(c, false)) return true;
    // The heading comes from its velocity or, if that is zero, from its last move.
    const Point step = ComponentAccess::lastMove(c);
    const Point speed = velocityOf(c);
    const Point heading{speed.x != 0 ? speed.x : step.x, speed.y != 0 ? speed.y : step.y};
    return forEveryReach([&](const Aabb& reach) {
        return (heading.x < 0 && box.right < reach.left) || (heading.x > 0 && reach.right < box.left) ||
               (heading.y < 0 && box.bottom < reach.top) || (heading.y > 0 && reach.bottom < box.top);
    });
}

/// The work that few components need before they move. It may delete or relocate the component.
void upkeep(WorldState& state, Component& c, const Aabb& inside) {
    const bool lives = ComponentAccess::driver(c) == Driver::Shot || ComponentAccess::age(c);
    if (!lives || (c.destroyOutside && hasLeftWorld(state, c, inside))) return c.destroy();
    ComponentAccess::setDriven(c, false);
    if (c.solid != Solid::No || c.collide != Collide::No) state.bodies.track(c);
    ComponentAccess::animate(c);
}

/// Calls any move() of the game's own, for which the speeds are 0.
void moveReplica(Component& c) {
    const Ref<> self = c;
    const Point speed{std::exchange(c.speedX, 0), std::exchange(c.speedY, 0)};
    ComponentAccess::move(c);
    if (!self) return;
    self->speedX = speed.x;
    self->speedY = speed.y;
}

/// One pass over the slots that this tick has not yet processed. It moves their components, records each move, compacts
/// the scene, and lists the fixed and custom-drawn components, so that each component is read only once.
///
/// A move may add, delete or relocate any component, so each slot is read again after one.
class MotionPass {
public:
    MotionPass(WorldState& state, Scene& scene, bool sceneChanged)
        : state_(state), scene_(scene), sceneChanged_(sceneChanged), slot_(state.stepped.processedSlots), kept_(slot_) {
    }

    void moveAll() {
        const std::size_t end = scene_.slots().size();
        Crowd::Run crowd = state_.crowd.beginPass();
        crowd.end = std::min(crowd.end, scene_.firstRescripted());
        scene_.forgetRescripted();
        // A crowd keeps its slots, so a scene with many holes goes without one for a tick.
        if (!sceneChanged_ && (state_.workers || state_.observer) && scene_.holes() <= end / 8) {
            moveUpTo(std::min(crowd.first, crowd.end));
            crowd.end = std::min(crowd.end, scene_.firstRescripted());
            if (crowd.first < crowd.end) moveCrowd(crowd);
        }
        moveUpTo(end);
        state_.crowd.endPass(kept_);
        const std::size_t moved = kept_;
        recordRest();
        if (end > 0) state_.stepped.trackedSlots = moved;
    }

    void recordRest() {
        for (; slot_ < scene_.slots().size(); ++slot_)
            if (Component* c = scene_.slots()[slot_]) record(*c, keep(*c));
        if (state_.visiting == 0) scene_.truncate(kept_);
        state_.stepped.processedSlots = scene_.slots().size();
    }

private:
    void moveUpTo(std::size_t end) {
        for (; slot_ < end; ++slot_) {
            prefetchAhead(scene_.slots(), slot_);
            Component* c = scene_.slots()[slot_];
            if (!c) continue;
            const bool scripted = state_.plainTypes.isScripted(*c);
            if (!scripted && !sceneChanged_ && ComponentAccess::isPlain(*c)) {
                ComponentAccess::tickPlain(*c, jumpLength_);
                noteMoved(c);
                keep(*c);
                state_.crowd.addPlain(1);
                continue;
            }
            const bool endsCrowd = scripted || ComponentAccess::isAnimated(*c);
            if (scripted) state_.noteWrites();
            if (c = move(slot_); !c) continue;
            const std::size_t kept = keep(*c);
            record(*c, kept);
            if (endsCrowd) state_.crowd.addScripted(kept);
        }
    }

    void moveCrowd(const Crowd::Run& run) {
        // What an observer reads is of no use if the game's code runs later in the tick, as it may have in the last.
        MotionObserver* observer = state_.crowdWasLeftAlone ? state_.observer : nullptr;
        if (observer && !observer->beginMotion(scene_.slots().size(), state_.revision)) observer = nullptr;
        state_.crowdRevision = state_.revision;
        state_.crowd.move(scene_.slots(), run, jumpLength_, state_.workers, observer);
        state_.epochs.invalidate();

        std::size_t plain = run.end - run.first;
        state_.crowd.forEachLeft(run, [&](std::size_t slot) {
            if (Component* c = move(slot)) record(*c, slot);
            --plain;
        });
        state_.crowd.addPlain(plain);
        slot_ = kept_ = run.end;
    }

    /// Gives the component that the slot holds afterwards.
    [[gnu::always_inline]] Component* move(std::size_t slot) {
        if (Component* c = scene_.slots()[slot]; ComponentAccess::needsUpkeep(*c)) upkeep(state_, *c, inside_);
        noteMoved(scene_.slots()[slot]);
        if (Component* c = scene_.slots()[slot]) {
            const Driver driver = ComponentAccess::driver(*c);
            if (driver == Driver::Ticks) [[likely]]
                ComponentAccess::move(*c);
            else if (driver == Driver::Snapshots)
                moveReplica(*c);
        }
        noteMoved(scene_.slots()[slot]);
        return scene_.slots()[slot];
    }

    /// For the queries that a game's own move() makes.
    [[gnu::always_inline]] void noteMoved(const Component* c) const {
        if (state_.epochs.isWatching() && c) [[unlikely]]
            MemberIndex::noteMoved(*c);
    }

    /// Moves the current slot's component down over the holes, and gives its new slot.
    [[gnu::always_inline]] std::size_t keep(Component& c) {
        if (state_.visiting > 0) kept_ = slot_;
        if (kept_ != slot_) scene_.moveDown(c, slot_, kept_);
        return kept_++;
    }

    [[gnu::always_inline]] void record(Component& c, std::size_t slot) {
        if (sceneChanged_) ComponentAccess::markTeleport(c);
        ComponentAccess::endMotion(c, jumpLength_, state_.plainTypes.drawsItself(c));
        if (ComponentAccess::isFixed(c)) state_.stepped.fixedSlots.push_back(slot);
        if (ComponentAccess::drewItself(c)) state_.world.canvas.recording().customDraws.push_back({slot, {}});
    }

    WorldState& state_;
    Scene& scene_;
    const bool sceneChanged_;
    const double jumpLength_ = std::min(32.0, std::min(state_.width, state_.height) / 4.0);
    const Aabb inside_ = reachOf(state_.world.camera);
    std::size_t slot_; // the next to process
    std::size_t kept_; // where its component is to go
};

} // namespace

void moveComponents(WorldState& state, Scene& scene, bool sceneChanged) {
    state.epochs.invalidate();
    MotionPass(state, scene, sceneChanged).moveAll();
    state.epochs.invalidate();
}

void recordAddedComponents(WorldState& state, Scene& scene, bool sceneChanged) {
    MotionPass(state, scene, sceneChanged).recordRest();
}

} // namespace limner
