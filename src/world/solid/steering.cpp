// The steps of bodies that a multiplayer game's inputs move, one at a time and between ticks.
#include "component_access.hpp"
#include "pivot.hpp"
#include "solid/bodies.hpp"
#include "solid/component_pieces.hpp"
#include "solid/mover.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// A pushed crate ends on the grid that snapshots use, so that a client knows its place exactly.
constexpr double stepsInPixel = 8;

const MovingSolid* findAmong(std::span<const MovingSolid> solids, const Component* c) {
    const auto found =
        std::find_if(solids.begin(), solids.end(), [c](auto& each) { return each.component.get() == c; });
    return c && found != solids.end() ? &*found : nullptr;
}

bool isSharedCrate(const Component* c) {
    return c && c->pushable && c->solid == Solid::Block && ComponentAccess::isSharedScenery(*c) &&
           (c->collide != Collide::No || ComponentAccess::driver(*c) == Driver::Snapshots);
}

} // namespace

void Bodies::addSolidAlone(Component& c, const Aabb& area, std::vector<Obstacle>& to) const {
    const MovingSolid* moving = findAmong(moving_, &c);
    const Point motion = moving ? moving->motion : Point{};
    if (!aabbOf(c).swept(-motion).touches(area)) return;
    forPiecesOf(c, c.solid, [&](const ConvexPiece& piece) {
        to.push_back({piece, motion, &c});
        if (moving) to.back().swing = swingOf(c, moving->turn);
    });
}

double Bodies::clearWay(const Component& c, const Aabb& box, Point way, double distance, int depth) {
    constexpr int mostAbreast = 8;
    for (int abreast = 0; abreast < mostAbreast; ++abreast) {
        const auto contact = currentObstacles({&c, c.collisionMask}).cast(box, way * distance, 0);
        if (!contact) break;
        const double gap = std::min(contact->time, 1.0) * distance;
        Component* crate = contact->obstacle.component;
        if (!isSharedCrate(crate) || depth >= Pushes::maxChain || distance - gap <= linearSlop) return gap;

        const double start = dot({crate->x, crate->y}, way);
        const double wanted = std::ceil((start + distance - gap - linearSlop) * stepsInPixel) / stepsInPixel - start;
        const double free = clearWay(*crate, Aabb::of(crate->hitBox()), way, wanted, depth + 1);
        const double end = std::floor((start + free + linearSlop) * stepsInPixel) / stepsInPixel;
        if (!(end > start)) return gap;
        (way.x != 0 ? crate->x : crate->y) = end * (way.x + way.y);
        syncBody(*crate);
        MemberIndex::noteMoved(*crate);
        pushedAlone_.emplace_back(*crate);
        if (free < wanted) return gap + free;
    }
    return distance;
}

bool Bodies::stepAlone(Component& c, const std::function<void()>& steer, std::span<const MovingSolid> moving) {
    const Ref<> self = c; // the game's code may delete or relocate it
    track(c);
    steer();
    pushedAlone_.clear();
    if (!self) return false;
    track(*self);
    ComponentAccess::move(*self);
    if (!self) return false;

    const Point from = bodyOf(*self).from;
    const Point move = Point{self->x, self->y} - from;
    if (self->collide == Collide::Slide && std::isfinite(dot(move, move))) {
        const Aabb box = Aabb::of(localHitBox(*self)) + from;
        if (move.x != 0) clearWay(*self, box, {std::copysign(1, move.x), 0}, std::abs(move.x), 0);
        if (move.y != 0 && self->gravity == 0) clearWay(*self, box, {0, std::copysign(1, move.y)}, std::abs(move.y), 0);
    }

    // Any other carrier carries it in the world's ticks.
    const MovingSolid* carrier = findAmong(moving, bodyOf(*self).contacts.carrier.get());
    if (carrier) bodyOf(*carrier->component).motion = carrier->motion;
    Body& body = bodyOf(*self);
    body.contacts.carried = body.contacts.carried && carrier && carrier->motion != Point{};

    std::vector<Hit> hits;
    if (self->collide == Collide::No) {
        body.contacts = {};
    } else {
        moving_ = moving;
        Mover(*self, body, currentObstacles({self.get(), self->collisionMask}), hits).run();
        moving_ = {};
        body.steered = body.steered + (Point{self->x, self->y} - from);
    }
    for (const Hit& hit : hits)
        if (self && stillExists(hit)) ComponentAccess::hit(*self, hit);
    if (self) {
        syncBody(*self).placed = false;
        MemberIndex::noteMoved(*self);
    }
    return self && self->collide == Collide::Destroy && !hits.empty();
}

} // namespace limner
