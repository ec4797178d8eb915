// The questions that a game asks about what is solid, and how they find the scene's solid components.

#include "solid/component_pieces.hpp"
#include "world_state.hpp"

#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

Aabb boxForQuery(const Rect& box) {
    return Aabb::of(Rect{box.x, box.y, std::max(box.width, minBoxSize), std::max(box.height, minBoxSize)});
}

std::optional<Hit> handOut(std::optional<Hit> hit) {
    if (hit && hit->component) MemberIndex::noteMoved(*hit->component);
    return hit;
}

} // namespace

template <class Visit>
void Bodies::forCandidates(const Scene& scene, Visit visit) const {
    const SteppedScene& stepped = world_.internals().stepped;
    for (const std::uint32_t index : solids_)
        if (Component* c = bodies_[index].target(); c && scene.has(*c)) visit(*c);
    for (std::size_t slot = &scene == stepped.scene ? stepped.trackedSlots : 0; slot < scene.slots().size(); ++slot)
        if (Component* c = scene.slots()[slot]) visit(*c);
}

const BoxTree* Bodies::solidTree(const Scene& scene) {
    const SteppedScene& stepped = world_.internals().stepped;
    const std::size_t tracked = &scene == stepped.scene ? std::min(stepped.trackedSlots, scene.slots().size()) : 0;
    if (!indexed_.usesIndex(solids_.size() + scene.slots().size() - tracked)) return nullptr;
    indexWasUsed_ = true;
    if (std::exchange(indexedScene_, &scene) != &scene || !indexed_.index->isLive()) {
        // The list seldom changes between ticks, and the tree is quickest to update if the slots stay the same.
        std::size_t slot = 0;
        indexed_.recycle();
        forCandidates(scene, [&](Component& c) {
            while (slot < indexed_.slots() && !indexed_.at(slot)) ++slot;
            if (indexed_.at(slot) == &c) {
                ++slot;
                return;
            }
            indexed_.truncate(slot);
            indexed_.add(c);
            slot = indexed_.slots();
        });
        indexed_.truncate(slot);
    }
    return &indexed_.index->tree();
}

void Bodies::forSolids(int sceneNumber, const Aabb& area, const std::function<void(Component&)>& visit) const {
    const Scene* scene = world_.internals().find(sceneNumber);
    if (!scene) return;
    forCandidates(*scene, [&](Component& c) {
        if (c.solid != Solid::No && aabbOf(c).touches(area)) visit(c);
    });
}

void Bodies::addSolids(const Aabb& area, const QueryFilter& filter, std::vector<Obstacle>& to) {
    if (resolving_) return addMovingSolids(area, filter, to);
    const Scene* scene = world_.internals().find(world_.scene);
    if (!scene) return;
    const auto add = [&](Component& c) {
        if (blocks(c, filter) && scene->has(c)) addSolidAlone(c, area, to);
    };
    const BoxTree* tree = moving_.empty() ? solidTree(*scene) : nullptr; // which knows nothing of their motion
    if (!tree) return forCandidates(*scene, add);

    std::vector<std::uint32_t>& slots = indexed_.candidates;
    slots.clear();
    tree->search(score::Touching(area), [&](std::uint32_t slot) {
        slots.push_back(slot);
        return BoxTree::miss;
    });
    std::sort(slots.begin(), slots.end());
    for (const std::uint32_t slot : slots)
        if (Component* c = indexed_.at(slot)) add(*c);
}

void Bodies::forSolidsAlong(const Aabb& box, Point move, const QueryFilter& filter,
                            const std::function<double(Component&, std::uint32_t)>& visit) {
    const Scene* scene = world_.internals().find(world_.scene);
    if (!scene) return;
    const Aabb way = box.swept(move).expanded(1);
    const auto test = [&](Component* c, std::uint32_t rank) {
        if (!c || !blocks(*c, filter) || !aabbOf(*c).touches(way) || !scene->has(*c)) return BoxTree::miss;
        return searchLimit(visit(*c, rank));
    };
    if (const BoxTree* tree = solidTree(*scene))
        return tree->search(score::Sweep(box, move), [&](std::uint32_t slot) { return test(indexed_.at(slot), slot); });
    std::uint32_t rank = 0;
    forCandidates(*scene, [&](Component& c) { test(&c, rank++); });
}

Obstacles& Bodies::currentObstacles(const QueryFilter& filter, bool skipsOneWay) {
    if (StaticScene* statics = world_.internals().runningStatics()) statics->applyChanges();
    obstacles_.begin(filter, world_.scene, skipsOneWay);
    return obstacles_;
}

std::optional<Hit> World::rayCast(Point from, Point to, const QueryFilter& filter) const {
    return handOut(state_->bodies.currentObstacles(filter).rayCast(from, to));
}

std::optional<Hit> World::boxCast(const Rect& box, Point by, const QueryFilter& filter) const {
    return handOut(state_->bodies.currentObstacles(filter).boxCast(boxForQuery(box), by));
}

std::optional<Hit> World::circleCast(Point center, double radius, Point by, const QueryFilter& filter) const {
    return handOut(state_->bodies.currentObstacles(filter).circleCast(center, std::max(radius, minBoxSize), by));
}

bool World::canSee(const Component& viewer, const Component& target, CollisionLayers mask) const {
    const Point from = viewer.center();
    const Point to = target.center();
    if (!std::isfinite(trig::length(to - from))) return false;
    const auto hit = state_->bodies.currentObstacles({&viewer, mask}, true).rayCast(from, to);
    const Component* met = hit ? hit->component.get() : nullptr;
    return !hit || met == &target || (met && isAttachedTo(*met, &target));
}

bool World::isSolid(const Rect& box, const QueryFilter& filter) const {
    bool any = false;
    state_->bodies.currentObstacles(filter).forOverlapping(boxForQuery(box), 0,
                                                           [&](const Obstacle&, const Separations&) { any = true; });
    return any;
}

} // namespace limner
