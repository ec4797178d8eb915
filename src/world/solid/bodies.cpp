#include "solid/bodies.hpp"

#include "component_access.hpp"
#include "solid/component_pieces.hpp"
#include "solid/mover.hpp"
#include "solid/velocity.hpp"
#include "world_state.hpp"

#include <limner/tile_map.hpp>

#include <algorithm>

namespace limner {
namespace {

/// A longer move that the component did not make itself is a teleport. A step of one tile is shorter than this.
constexpr double teleportDistance = 64;

Point positionOf(const Component& c) {
    return {c.x, c.y};
}

/// If a body changed its size, as in crouching, its move starts with its feet where they were.
void keepFeetInPlace(Body& body) {
    const Component& c = *body.rawTarget();
    const Rect box = localBox(c);
    const auto feet = [&c](const Rect& r) { return Point{r.center().x, c.gravity < 0 ? r.y : r.bottom()}; };
    if (c.collide != Collide::No && box != body.box) body.from = body.from + feet(body.box) - feet(box);
    body.box = box;
}

const Body::Contacts& contactsOf(const Component& c) {
    static const Body::Contacts none;
    const Body* body = Body::of(c);
    return body ? body->contacts : none;
}

} // namespace

Body& Bodies::bodyOf(Component& c) {
    if (Body* body = Body::of(c)) {
        if (body->owner == this) return *body;
        body->reset(); // the component has come from another world
    }
    if (c.solid != Solid::No) solids_.push_back(bodies_.size());
    Body& body = bodies_.emplace_back();
    body.point(c, Link::Role::Body);
    body.owner = this;
    body.from = positionOf(c);
    body.box = localBox(c);
    return body;
}

void Bodies::track(Component& c) {
    Body& body = bodyOf(c);
    body.seen = true;
    keepFeetInPlace(body);
    if (!(std::abs(c.x - body.from.x) <= teleportDistance && std::abs(c.y - body.from.y) <= teleportDistance))
        onTeleport(c);
}

void Bodies::onTeleport(const Component& c) {
    Body* body = Body::of(c);
    if (!body || body->from == positionOf(c)) return;
    body->from = positionOf(c);
    body->box = localBox(c);
    body->contacts = {};
}

void Bodies::resolve() {
    const Scene& scene = *world_.internals().stepped.scene;
    std::erase_if(bodies_, [&](const Body& body) {
        return !body.target() || !body.target()->world() || (!body.seen && scene.has(*body.target()));
    });
    solids_.clear();
    order_.clear();
    for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
        Body& body = bodies_[index];
        const Component& c = *body.target();
        if (!std::exchange(body.seen, false) || !scene.has(*body.target())) {
            body.resolved = true;
            continue;
        }
        keepFeetInPlace(body);
        if (ComponentAccess::movedSinceEndMotion(c, teleportDistance)) body.target()->jumped();
        body.resolved = c.collide == Collide::No;
        body.motion = body.resolved ? positionOf(c) - body.from : Point{};
        if (!std::isfinite(dot(body.motion, body.motion))) body.motion = {};
        if (body.resolved) body.contacts = {};
        if (c.solid == Solid::No) continue;
        solids_.push_back(index);
        if (const double bottom = body.from.y + localBox(c).bottom(); !body.resolved && !std::isnan(bottom))
            order_.emplace_back(-bottom, index);
    }

    if (std::any_of(bodies_.begin(), bodies_.end(), [](const Body& body) { return !body.resolved; })) {
        resolving_ = true;
        buildGrid();
        // Solid bodies move first, from the bottom up, so that each one's carrier has already moved.
        std::sort(order_.begin(), order_.end());
        for (const auto& [height, index] : order_) {
            move(bodies_[index]);
            updateGrid(index);
        }
        for (Body& body : bodies_)
            if (!body.resolved) move(body);
        resolving_ = false;
        bounceOthers();
    }
    for (Body& body : bodies_) body.from = positionOf(*body.target());
    dispatchHits();
}

void Bodies::buildGrid() {
    grid_.reset(64, solids_.size());
    for (const std::uint32_t index : solids_) updateGrid(index);
}

void Bodies::updateGrid(std::uint32_t index) {
    const Body& body = bodies_[index];
    const Component& c = *body.target();
    const auto id = std::lower_bound(solids_.begin(), solids_.end(), index) - solids_.begin();
    grid_.set(id, body.resolved ? aabbOf(c).swept(-body.motion) : aabbOf(c) + (body.from - positionOf(c)));
}

bool Bodies::isNearMovingSolid(const Component& c) const {
    bool disturbed = false;
    grid_.forTouching(aabbOf(c).expanded(1), [&](std::uint32_t id) {
        const Body& other = bodies_[solids_[id]];
        disturbed = disturbed || (other.resolved && other.motion != Point{});
    });
    return disturbed;
}

void Bodies::move(Body& body) {
    Component& c = *body.target();
    // A client could not predict a steered body that ticks move. So it is skipped, unless the game or a solid moved it.
    body.resolved = ComponentAccess::isSteered(c) && body.from == positionOf(c) && !isNearMovingSolid(c);
    if (body.resolved) return;
    obstacles_.begin(&c, world_.internals().stepped.id, body.dropping);
    Mover(c, body, obstacles_, latestHits_).run();
    body.motion = positionOf(c) - body.from;
    body.resolved = true;
    ComponentAccess::correctMotion(c);
    for (const Hit& hit : latestHits_) hits_.emplace_back(c, hit);
}

Body& Bodies::syncBody(Component& c) {
    Body& body = bodyOf(c);
    body.from = positionOf(c);
    body.box = localBox(c);
    return body;
}

bool Bodies::stepAlone(Component& c, const std::function<void()>& steer) {
    const Ref<> self = c; // the game's code may delete or relocate it
    track(c);
    bodyOf(c).contacts.carried = false; // carrying is done by the world's ticks
    steer();
    if (!self) return false;
    track(*self);
    ComponentAccess::move(*self);
    if (!self) return false;

    std::vector<Hit> hits;
    Body& body = bodyOf(*self);
    if (self->collide == Collide::No)
        body.contacts = {};
    else
        Mover(*self, body, currentObstacles(self.get()), hits).run();
    for (const Hit& hit : hits)
        if (self && stillExists(hit)) ComponentAccess::hit(*self, hit);
    if (self) syncBody(*self);
    return self && self->collide == Collide::Destroy && !hits.empty();
}

// Bounces the second body of each collision. Bodies move one at a time, so the first may have rebounded out of the way
// before the second moves.
void Bodies::bounceOthers() {
    for (std::size_t i = 0, count = hits_.size(); i < count; ++i) {
        Component* other = hits_[i].second.component.get();
        if (!other || other->collide != Collide::Bounce || hits_[i].first->solid != Solid::Block) continue;
        Hit answer = hits_[i].second;
        answer.normal = -answer.normal;
        answer.speed = velocityOf(*other);
        answer.component = hits_[i].first;
        if (!(dot(answer.speed, answer.normal) < -std::abs(other->gravity))) continue;
        setVelocity(*other, reflected(answer.speed, answer.normal, other->bounce));
        hits_.emplace_back(*other, answer);
    }
}

// An earlier hitSolid() may have destroyed the component or map that was hit.
bool Bodies::stillExists(const Hit& hit) const {
    return hit.map ? world_.internals().planes.has(hit.map) : bool(hit.component);
}

void Bodies::dispatchHits() {
    // Taken out first, so that if a handler throws, the remaining hits do not carry over to the next tick.
    auto hits = std::exchange(hits_, {});
    if (!hits.empty()) world_.internals().noteWrites();
    for (const auto& [mover, hit] : hits) {
        if (!mover) continue;
        const bool ends = mover->collide == Collide::Destroy;
        if (stillExists(hit)) ComponentAccess::hit(*mover, hit);
        if (mover && ends) mover->destroy();
        if (mover) ComponentAccess::acceptJump(*mover);
    }
    hits.clear();
    hits_ = std::move(hits);
}

void Bodies::addSolids(const Aabb& area, const Component* self, std::vector<Obstacle>& to) const {
    const auto add = [&](Component& c, Point shift, Point motion) {
        forPiecesOf(c, c.solid, [&](const ConvexPiece& piece) {
            to.push_back({shift == Point{} ? piece : piece.mapped(Transform::translation(shift)), motion, &c});
        });
    };
    if (resolving_) {
        const Body& mover = *Body::of(*self);
        grid_.forTouching(area, [&](std::uint32_t id) {
            const Body& body = bodies_[solids_[id]];
            Component& c = *body.target();
            if (&c == self) return;
            if (body.resolved) return add(c, {}, body.motion);
            // A body that has not moved yet is an obstacle at its old position, unless it rides on the mover, which may
            // lift it.
            const bool rides = self->solid == Solid::Block && c.gravity > 0 && self->y >= mover.from.y &&
                               body.from.y + body.box.bottom() <= mover.from.y + mover.box.y + linearSlop;
            if (!rides) add(c, body.from - positionOf(c), {});
        });
        return;
    }

    forSolids(world_.scene, area, [&add, self](Component& c) {
        if (&c != self) add(c, {}, {});
    });
}

void Bodies::forSolids(int sceneNumber, const Aabb& area, const std::function<void(Component&)>& visit) const {
    const WorldState& state = world_.internals();
    const Scene* scene = state.find(sceneNumber);
    if (!scene) return;
    const auto visitIfThere = [&](Component* c) {
        if (c && c->solid != Solid::No && aabbOf(*c).touches(area) && scene->has(*c)) visit(*c);
    };
    for (const std::uint32_t index : solids_) visitIfThere(bodies_[index].target());
    for (std::size_t slot = scene == state.stepped.scene ? state.stepped.trackedSlots : 0; slot < scene->slots().size();
         ++slot)
        visitIfThere(scene->slots()[slot]);
}

Obstacles& Bodies::currentObstacles(const Component* ignoring) {
    if (StaticScene* statics = world_.internals().runningStatics()) statics->applyChanges();
    obstacles_.begin(ignoring, world_.scene);
    return obstacles_;
}

std::optional<Hit> Bodies::rayCast(Point from, Point to, const Component* ignoring) {
    return currentObstacles(ignoring).rayCast(from, to);
}

bool Bodies::isSolid(const Rect& box, const Component* ignoring) {
    bool any = false;
    const Aabb area = Aabb::of(Rect{box.x, box.y, std::max(box.width, minBoxSize), std::max(box.height, minBoxSize)});
    currentObstacles(ignoring).forOverlapping(area, 0, [&](const Obstacle&, const Separations&) { any = true; });
    return any;
}

bool Component::onGround() const {
    return contactsOf(*this).ground;
}

bool Component::onCeiling() const {
    return contactsOf(*this).ceiling;
}

int Component::onWall() const {
    return contactsOf(*this).wall;
}

Component* Component::ground() const {
    return contactsOf(*this).carrier.get();
}

bool Component::crushed() const {
    return contactsOf(*this).crushed;
}

void Component::dropThrough() { // NOLINT(readability-make-member-function-const): its Body is part of it
    if (Body* body = Body::of(*this)) body->dropping = body->contacts.ground;
}

} // namespace limner
