#include "solid/bodies.hpp"

#include "component_access.hpp"
#include "pivot.hpp"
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
    const Rect box = localHitBox(c);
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
    if (c.solid != Solid::No) {
        solids_.push_back(bodies_.size());
        noteAdded(c);
    }
    Body& body = bodies_.emplace_back();
    body.point(c, Link::Role::Body);
    body.owner = this;
    body.serial = bodiesMade_++;
    body.angle = c.angle;
    body.from = positionOf(c);
    body.box = localHitBox(c);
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
    body->box = localHitBox(c);
    body->contacts = {};
    body->steered = {};
    body->placed = true;
}

void Bodies::resolve() {
    const Scene& scene = *world_.internals().stepped.scene;
    std::erase_if(bodies_, [&](const Body& body) {
        return !body.target() || !body.target()->world() || (!body.seen && scene.has(*body.target()));
    });
    solids_.clear();
    bool anyPushable = false;
    for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
        Body& body = bodies_[index];
        const Component& c = *body.target();
        if (!std::exchange(body.seen, false) || !scene.has(*body.target())) {
            body.resolved = true;
            continue;
        }
        keepFeetInPlace(body);
        body.sensed = std::exchange(body.steered, {});
        if (ComponentAccess::movedSinceEndMotion(c, teleportDistance)) body.target()->jumped();
        body.resolved = c.collide == Collide::No || ComponentAccess::attachment(c); // a child goes where it is taken
        body.motion = body.resolved ? positionOf(c) - body.from : Point{};
        if (!std::isfinite(dot(body.motion, body.motion))) body.motion = {};
        if (body.resolved) body.contacts = {};
        if (c.solid == Solid::No) continue;
        body.gridId = solids_.size();
        solids_.push_back(index);
        anyPushable = anyPushable || (c.pushable && !body.resolved);
        body.swing = swingOf(c, c.angle - body.angle);
    }

    if (std::any_of(bodies_.begin(), bodies_.end(), [](const Body& body) { return !body.resolved; })) {
        resolving_ = true;
        buildGrid();
        spreadHeaps();
        if (anyPushable) pushes_.plan(bodies_, obstacles_, world_.internals().stepped.id);
        moveAll();
        pushes_.clear();
        resolving_ = false;
        bounceOthers();
    }
    for (Body& body : bodies_) {
        const Component& c = *body.target();
        body.from = positionOf(c);
        body.angle = c.angle;
        body.placed = body.placed && !scene.has(*body.target());
    }
    if (!std::exchange(indexWasUsed_, false)) indexed_.truncate(0);
    world_.internals().epochs.invalidate();
    dispatchHits();
}

// Solid bodies move first, from the bottom up, so that each one's carrier has already moved.
void Bodies::moveAll() {
    moveParentsOfSolids();
    order_.clear();
    for (const std::uint32_t index : solids_) {
        const Body& body = bodies_[index];
        if (const double bottom = body.from.y + body.box.bottom(); !body.resolved && !std::isnan(bottom))
            order_.emplace_back(-bottom, index);
    }
    std::sort(order_.begin(), order_.end());
    for (const auto& [height, index] : order_) moveInTurn(index, 0);
    for (Body& body : bodies_)
        if (!body.resolved) move(body);
}

// A solid child was placed by its parent's free move. What rides on it must meet it where that move really ends.
void Bodies::moveParentsOfSolids() {
    bool anyMoved = false;
    for (const std::uint32_t index : solids_) {
        const Component* root = bodies_[index].target();
        if (!ComponentAccess::attachment(*root)) continue;
        while (root->parent()) root = root->parent();
        const Body* body = Body::of(*root);
        if (!body || body->owner != this || body->resolved) continue;
        moveInTurn(body - bodies_.data(), 0);
        anyMoved = true;
    }
    if (!anyMoved) return;
    world_.internals().attachments.placeSolids();
    for (const std::uint32_t index : solids_) {
        Body& body = bodies_[index];
        if (!ComponentAccess::attachment(*body.target())) continue;
        if (const Point motion = positionOf(*body.target()) - body.from; std::isfinite(dot(motion, motion)))
            body.motion = motion;
        updateGrid(index);
    }
}

void Bodies::moveInTurn(std::uint32_t index, int depth) {
    Body& body = bodies_[index];
    if (body.resolved || body.waiting || depth > Pushes::maxChain) return;
    if (!pushes_.empty()) {
        body.waiting = true;
        for (const Pushes::Edge& edge : pushes_.madeBy(index)) moveInTurn(edge.second, depth + 1);
        if (const Body* carrier = body.carrier(); carrier && carrier->owner == this)
            moveInTurn(carrier - bodies_.data(), depth + 1);
        body.waiting = false;
        pushes_.apply(index, body);
    }
    move(body);
    updateGrid(index);
}

void Bodies::buildGrid() {
    grid_.reset(64, solids_.size());
    for (const std::uint32_t index : solids_) updateGrid(index);
}

void Bodies::updateGrid(std::uint32_t index) {
    const Body& body = bodies_[index];
    const Component& c = *body.target();
    if (c.solid == Solid::No) return;
    grid_.set(body.gridId, body.resolved ? aabbOf(c).swept(-body.motion) : aabbOf(c) + (body.from - positionOf(c)));
}

bool Bodies::isNearMovingSolid(const Component& c) const {
    const bool isLate = ComponentAccess::driver(c) == Driver::Player;
    bool disturbed = false;
    grid_.forTouching(aabbOf(c).expanded(1), [&](std::uint32_t id) {
        const Body& other = bodies_[solids_[id]];
        const bool isRewound =
            isLate && ComponentAccess::isSharedScenery(*other.rawTarget()) && !other.rawTarget()->pushable;
        disturbed = disturbed || (other.resolved && other.motion != Point{} && !isRewound);
    });
    return disturbed;
}

void Bodies::move(Body& body) {
    Component& c = *body.target();
    // A client could not predict a steered body that ticks move. So it is skipped, unless the game or a solid moved it.
    body.resolved = ComponentAccess::isSteered(c) && body.from == positionOf(c) &&
                    (ComponentAccess::driver(c) == Driver::Shot || !isNearMovingSolid(c));
    if (body.resolved) return;
    obstacles_.begin({&c, c.collisionMask}, world_.internals().stepped.id, body.dropping);
    Mover(c, body, obstacles_, latestHits_).run();
    body.motion = positionOf(c) - body.from;
    body.resolved = true;
    ComponentAccess::correctMotion(c);
    for (const Hit& hit : latestHits_) hits_.emplace_back(c, hit);
}

Body& Bodies::syncBody(Component& c) {
    Body& body = bodyOf(c);
    body.from = positionOf(c);
    body.box = localHitBox(c);
    return body;
}

// Bounces the second body of each collision. Bodies move one at a time, so the first may have rebounded out of the way
// before the second moves.
void Bodies::bounceOthers() {
    for (std::size_t i = 0, count = hits_.size(); i < count; ++i) {
        Component* other = hits_[i].second.component.get();
        if (!other || other->collide != Collide::Bounce || hits_[i].first->solid != Solid::Block) continue;
        if ((other->collisionMask & hits_[i].first->collisionLayers) == 0) continue;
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
        if (mover && ends) spent_.push_back(mover);
        if (!world_.internals().sensors.any()) destroySpent();
        if (mover) ComponentAccess::acceptJump(*mover);
    }
    hits.clear();
    hits_ = std::move(hits);
}

void Bodies::destroySpent() {
    for (const Ref<>& each : spent_)
        if (each) each->destroy();
    spent_.clear();
}

void Bodies::addMovingSolids(const Aabb& area, const QueryFilter& filter, std::vector<Obstacle>& to) const {
    const Component* self = filter.ignoring;
    const Body* mover = self && self->solid == Solid::Block ? Body::of(*self) : nullptr;
    // A body that rides on the mover is no obstacle, since the mover may lift it.
    const double roof = mover && self->y >= mover->from.y ? mover->from.y + mover->box.y + linearSlop : -Aabb::infinity;
    grid_.forTouching(area, [&](std::uint32_t id) {
        const Body& body = bodies_[solids_[id]];
        Component& c = *body.rawTarget();
        if (!blocks(c, filter) || (!body.resolved && c.gravity > 0 && body.from.y + body.box.bottom() <= roof)) return;
        // One that has not moved yet is an obstacle at its old position.
        const Point shift = body.resolved ? Point{} : body.from - positionOf(c);
        forPiecesOf(c, c.solid, [&](const ConvexPiece& piece) {
            to.push_back({shift == Point{} ? piece : piece.moved(shift), body.resolved ? body.motion : Point{}, &c});
            to.back().swing = body.swing;
        });
    });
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
