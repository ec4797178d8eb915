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

/// A longer move that is not a component's own is a jump. A step of a whole tile is shorter.
constexpr double longestStep = 64;

Point placeOf(const Component& c) {
    return {c.x, c.y};
}

/// One that changes its size, as it crouches or stands, starts its move with its feet where they were.
void keepFooting(Body& body) {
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
    body.from = placeOf(c);
    body.box = localBox(c);
    return body;
}

void Bodies::note(Component& c) {
    Body& body = bodyOf(c);
    body.seen = true;
    keepFooting(body);
    if (!(std::abs(c.x - body.from.x) <= longestStep && std::abs(c.y - body.from.y) <= longestStep)) noteJump(c);
}

void Bodies::noteJump(const Component& c) {
    Body* body = Body::of(c);
    if (!body || body->from == placeOf(c)) return;
    body->from = placeOf(c);
    body->box = localBox(c);
    body->contacts = {};
}

void Bodies::resolve() {
    const Scene& scene = *world_.internals().stepped;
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
        keepFooting(body);
        if (ComponentAccess::movedSinceClosing(c, longestStep)) body.target()->jumped();
        body.resolved = c.collide == Collide::No;
        body.motion = body.resolved ? placeOf(c) - body.from : Point{};
        if (!std::isfinite(dot(body.motion, body.motion))) body.motion = {};
        if (body.resolved) body.contacts = {};
        if (c.solid == Solid::No) continue;
        solids_.push_back(index);
        if (const double bottom = body.from.y + localBox(c).bottom(); !body.resolved && !std::isnan(bottom))
            order_.emplace_back(-bottom, index);
    }

    if (std::any_of(bodies_.begin(), bodies_.end(), [](const Body& body) { return !body.resolved; })) {
        resolving_ = true;
        listSolids();
        // The solid ones go first, from the bottom up, so that each finds its carrier's move already made.
        std::sort(order_.begin(), order_.end());
        for (const auto& [height, index] : order_) {
            move(bodies_[index]);
            listSolid(index);
        }
        for (Body& body : bodies_)
            if (!body.resolved) move(body);
        resolving_ = false;
        answerBounces();
    }
    for (Body& body : bodies_) body.from = placeOf(*body.target());
    deliverHits();
}

void Bodies::listSolids() {
    grid_.reset(64, solids_.size());
    for (const std::uint32_t index : solids_) listSolid(index);
}

void Bodies::listSolid(std::uint32_t index) {
    const Body& body = bodies_[index];
    const Component& c = *body.target();
    const auto id = std::lower_bound(solids_.begin(), solids_.end(), index) - solids_.begin();
    grid_.set(id, body.resolved ? extentOf(c).swept(-body.motion) : extentOf(c) + (body.from - placeOf(c)));
}

bool Bodies::isDisturbed(const Component& c) const {
    bool disturbed = false;
    grid_.forTouching(extentOf(c).grown(1), [&](std::uint32_t id) {
        const Body& other = bodies_[solids_[id]];
        disturbed = disturbed || (other.resolved && other.motion != Point{});
    });
    return disturbed;
}

void Bodies::move(Body& body) {
    Component& c = *body.target();
    // A tick leaves a steered one alone, or no client could predict it, unless the game or a solid has come to move it.
    body.resolved = ComponentAccess::isSteered(c) && body.from == placeOf(c) && !isDisturbed(c);
    if (body.resolved) return;
    obstacles_.begin(&c, world_.internals().steppedId, body.dropping);
    Mover(c, body, obstacles_, latestHits_).run();
    body.motion = placeOf(c) - body.from;
    body.resolved = true;
    ComponentAccess::correctMotion(c);
    for (const Hit& hit : latestHits_) hits_.emplace_back(c, hit);
}

Body& Bodies::place(Component& c) {
    Body& body = bodyOf(c);
    body.from = placeOf(c);
    body.box = localBox(c);
    return body;
}

bool Bodies::stepAlone(Component& c, const std::function<void()>& steer) {
    const Ref<> self = c; // the game's code may end or relocate it
    note(c);
    bodyOf(c).contacts.carried = false; // the world's own ticks do that
    steer();
    if (!self) return false;
    note(*self);
    ComponentAccess::move(*self);
    if (!self) return false;

    std::vector<Hit> hits;
    Body& body = bodyOf(*self);
    if (self->collide == Collide::No)
        body.contacts = {};
    else
        Mover(*self, body, asItIsNow(self.get()), hits).run();
    for (const Hit& hit : hits)
        if (self && isStillThere(hit)) ComponentAccess::hit(*self, hit);
    if (self) place(*self);
    return self && self->collide == Collide::Destroy && !hits.empty();
}

// Bodies move one at a time, so the first of two to meet may be gone again before the second comes.
void Bodies::answerBounces() {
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

// An earlier call of hitSolid() may have ended what it met.
bool Bodies::isStillThere(const Hit& hit) const {
    return hit.map ? world_.internals().planes.has(hit.map) : bool(hit.component);
}

void Bodies::deliverHits() {
    // If a call throws, the rest are not left for the next tick.
    auto hits = std::exchange(hits_, {});
    for (const auto& [mover, hit] : hits) {
        if (!mover) continue;
        const bool ends = mover->collide == Collide::Destroy;
        if (isStillThere(hit)) ComponentAccess::hit(*mover, hit);
        if (mover && ends) mover->destroy();
        if (mover) ComponentAccess::acceptJump(*mover);
    }
    hits.clear();
    hits_ = std::move(hits);
}

void Bodies::addSolids(const Extent& area, const Component* self, std::vector<Obstacle>& to) const {
    const auto add = [&](Component& c, Point shift, Point motion) {
        forPiecesOf(c, c.solid, [&](const Piece& piece) {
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
            // One whose move is still to come stands where it was, unless it rides on this one, which may be lifted.
            const bool rides = self->solid == Solid::Block && c.gravity > 0 && self->y >= mover.from.y &&
                               body.from.y + body.box.bottom() <= mover.from.y + mover.box.y + slack;
            if (!rides) add(c, body.from - placeOf(c), {});
        });
        return;
    }

    const WorldState& state = world_.internals();
    const Scene* scene = state.find(world_.scene);
    if (!scene) return;
    const auto addIfThere = [&](Component* c) {
        if (c && c != self && c->solid != Solid::No && extentOf(*c).touches(area) && scene->has(*c)) add(*c, {}, {});
    };
    for (const std::uint32_t index : solids_) addIfThere(bodies_[index].target());
    for (std::size_t place = scene == state.stepped ? state.notedPlaces : 0; place < scene->places().size(); ++place)
        addIfThere(scene->places()[place]);
}

Obstacles& Bodies::asItIsNow(const Component* ignoring) {
    if (StaticScene* statics = world_.internals().findStatic(world_.fake.scene)) statics->catchUp();
    obstacles_.begin(ignoring, world_.scene);
    return obstacles_;
}

std::optional<Hit> Bodies::rayCast(Point from, Point to, const Component* ignoring) {
    return asItIsNow(ignoring).rayCast(from, to);
}

bool Bodies::isSolid(const Rect& box, const Component* ignoring) {
    bool any = false;
    const Extent area = Extent::of(Rect{box.x, box.y, std::max(box.width, thinnest), std::max(box.height, thinnest)});
    asItIsNow(ignoring).forOverlapping(area, 0, [&](const Obstacle&, const Gaps&) { any = true; });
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
