#include "chasers.hpp"

#include "collision.hpp"
#include "component_access.hpp"
#include "navigator.hpp"
#include "scene.hpp"
#include "strings.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

constexpr std::string_view noChase = "move::chase() did nothing";
/// In cells. A faster chaser is slowed, since each move is checked against all that is near it.
constexpr double maxChaseStep = 64;

Point chaserSize(const Chaser& chaser, const Rect& box) {
    return sizeFor(chaser.givenSize, {box.width, box.height});
}

/// Whether a chaser has come up against a target that is solid to it.
bool isAgainst(const Component& c, const Component* target) {
    return target && c.collide != Collide::No && blocks(*target, {&c, c.collisionMask}) &&
           aabbOf(c).expanded(tolerance).touches(aabbOf(*target));
}

/// Sets what a chaser would do if it were alone.
void seek(Chaser& chaser, CrowdSeparation::Agent& agent, std::size_t index) {
    Pack& pack = *chaser.pack;
    Plan& plan = chaser.plan;
    const Point toWaypoint = plan.waypoint - agent.at;
    const bool isThere = plan.kind == Plan::Kind::Waypoint && dot(toWaypoint, toWaypoint) <= linearSlop * linearSlop;
    if (const bool isFirst = plan.ticksLeft == 0; --plan.ticksLeft <= 0 || isThere) {
        chaser.body = pack.grid()->extentOf(chaser.size);
        pack.replan(plan, {agent.at, chaser.body, chaser.stopAt, chaser.crowded});
        if (isFirst) plan.ticksLeft -= static_cast<int>(index % 7); // so that a crowd does not plan all at once
    }

    const Point toGoal = pack.goal - agent.at;
    agent.remaining = std::sqrt(dot(toGoal, toGoal));
    chaser.status = plan.kind == Plan::Kind::Wait ? ChaseStatus::NoPath : ChaseStatus::Moving;
    if (plan.kind == Plan::Kind::Wait) return;
    const bool isDirect = plan.kind != Plan::Kind::Waypoint;
    const Point way = isDirect ? toGoal : plan.waypoint - agent.at;
    const double distance = isDirect ? agent.remaining : std::sqrt(dot(way, way));
    if (!isDirect) agent.remaining = distance + plan.beyond;
    const double left = distance - (isDirect ? chaser.stopAt : 0);
    if (left > linearSlop && !(isDirect && isAgainst(*chaser.rawTarget(), pack.target())))
        agent.velocity = way * (std::min(left, chaser.speed) / distance);
    else if (isDirect)
        chaser.status = ChaseStatus::Arrived;
}

/// As much of the velocity that the crowd leaves it as its speed and the solids allow.
Point allowedMove(Chaser& chaser, const CrowdSeparation::Agent& agent) {
    NavGrid& grid = *chaser.pack->grid();
    const double most = std::min(chaser.speed, maxChaseStep * grid.side());
    const double speed = std::sqrt(dot(agent.velocity, agent.velocity));
    const Point move = speed > most ? agent.velocity * (most / speed) : agent.velocity;
    if (speed == 0) return move;

    const Point at = grid.toGrid(agent.at);
    if (chaser.plan.kind != Plan::Kind::Exact && grid.fits(at, chaser.body.radius))
        return grid.slideOnCells(at, move * (1 / grid.side()), chaser.body.radius) * grid.side();

    const Point allowed = grid.slideOnSolids(agent.at, move, chaser.body.half);
    // A solid may keep it from centring on a target that it covers.
    if (trig::length(allowed) <= tolerance && covers(agent.at, chaser.body.half, chaser.pack->goal))
        chaser.status = ChaseStatus::Arrived;
    return allowed;
}

void setSpeeds(Component& c, Point velocity) {
    if (c.angularMovement) {
        if (velocity != Point{}) c.angle = trig::atan2(velocity.y, velocity.x);
        velocity.x = velocity.y = trig::length(velocity);
    }
    c.speedX = velocity.x;
    c.speedY = velocity.y;
}

void startChase(Component& c, const Component* target, Point point, double speed, const ChaseOptions& options) {
    for (const auto& [name, value] :
         {std::pair("speed", speed), std::pair("stopAt", options.stopAt), std::pair("spacing", options.spacing)}) {
        if (!(value >= 0 && value <= 1e6))
            return report(std::string(noChase) + ": " + name + " is " + numberText(value) + "; expected 0 to 1000000");
    }
    if (target == &c) return report(std::string(noChase) + ": a component cannot chase itself");
    if (target && target->destroyed()) return move::stopChase(c);
    if (World* world = worldFor(c, "move::chase()");
        world && isValid(point, noChase) && areValid(options.path, noChase))
        Navigator::of(*world).chasers->start(c, target, point, speed, options);
}

} // namespace

void Chasers::start(Component& c, const Component* target, Point point, double speed, const ChaseOptions& options) {
    Chaser* chaser = Chaser::of(c);
    if (!chaser || chaser->owner != this) {
        if (chaser) chaser->reset(); // the component has come from another world
        chaser = &chasers_.emplace_back();
        chaser->point(c, Link::Role::Chaser);
        chaser->owner = this;
    }
    chaser->speed = speed;
    chaser->stopAt = options.stopAt;
    chaser->spacing = options.spacing;
    chaser->givenSize = {options.path.width, options.path.height};
    join(*chaser, target, point, options.path);
}

void Chasers::join(Chaser& chaser, const Component* target, Point point, const PathOptions& options) {
    const Point size = chaserSize(chaser, chaser.target()->hitBox());
    if (std::exchange(chaser.size, size) != size) chaser.plan.ticksLeft = 0;
    chaser.tiling = navigator_.solids.tiling();
    const Lattice lattice = navigator_.latticeFor(size, options, chaser.target()->collisionMask);
    const auto suits = [&](const Pack& pack) { return pack.lattice == lattice && pack.hasOptions(options); };
    const auto matches = [&](const Pack& pack) {
        return (target ? pack.target() == target : pack.isToPoint && pack.goal == point) && suits(pack);
    };

    Pack* pack = chaser.pack;
    if (pack && matches(*pack)) return;
    chaser.plan = {};
    chaser.status = ChaseStatus::Moving;
    if (pack && !target && pack->isToPoint && pack->members == 1 && suits(*pack)) {
        pack->goal = point;
        return;
    }
    pack = target ? Link::find<Pack>(*target, Link::Role::Chased,
                                     [&](const Pack& each) { return each.owner == this && matches(each); })
                  : nullptr;
    if (!target && pointPacks_.size() > 2 * packs_.size() + 64) pointPacks_.clear();
    Pack** known = target ? nullptr : &pointPacks_[{point.x, point.y, lattice.columns, lattice.rows, lattice.mask}];
    if (known && *known && matches(**known)) pack = *known;
    if (!pack) {
        if (sparePacks_.empty()) sparePacks_.push_back(std::make_unique<Pack>());
        pack = packs_.emplace_back(std::move(sparePacks_.back())).get();
        sparePacks_.pop_back();
        if (target) pack->point(*target, Link::Role::Chased);
        pack->owner = this;
        pack->isToPoint = !target;
        pack->goal = point;
        pack->lattice = lattice;
        pack->options = options;
    }
    if (known) *known = pack;
    ++pack->members;
    if (Pack* old = std::exchange(chaser.pack, pack)) --old->members;
}

void Chasers::dropEnded() {
    const World* world = &navigator_.solids.world();
    std::erase_if(chasers_, [world](const Chaser& chaser) {
        Component* c = chaser.target();
        const bool isHere = c && c->world() == world;
        if (isHere && !chaser.pack->hasLostTarget()) return false;
        if (c) c->stopMove();
        --chaser.pack->members;
        return true;
    });
}

void Chasers::recycleEmptyPacks() {
    for (std::unique_ptr<Pack>& pack : packs_) {
        if (pack->members > 0) continue;
        pack->recycle();
        sparePacks_.push_back(std::move(pack));
    }
    std::erase(packs_, nullptr);
}

void Chasers::gather(const Scene& scene) {
    moving_.clear();
    agents_.clear();
    for (Chaser& chaser : chasers_) {
        Component& c = *chaser.rawTarget();
        if (!scene.has(c)) continue;
        if (moving_.empty()) navigator_.solids.sync();
        const Rect box = isPlainBox(c) ? Rect{c.x, c.y, c.width, c.height} : c.hitBox();
        if (const Pack& old = *chaser.pack; chaserSize(chaser, box) != chaser.size ||
                                            chaser.tiling != navigator_.solids.tiling() ||
                                            (old.options.mask & c.collisionMask) != old.lattice.mask) {
            join(chaser, old.target(), old.goal, old.options);
        }
        const bool isSomewhere = isInRange(box.center());
        if (isSomewhere) chaser.pack->include(box.center(), chaser.size);
        moving_.push_back(&chaser);
        agents_.push_back(
            {box.center(), isSomewhere ? chaser.spacing * std::max(chaser.size.x, chaser.size.y) / 2 : 0});
    }
}

void Chasers::steer(const Scene& scene) {
    dropEnded();
    recycleEmptyPacks();
    gather(scene);
    if (moving_.empty()) return;
    for (const auto& pack : packs_) pack->prepare(navigator_);

    const auto canMove = [this](std::size_t i) { return moving_[i]->pack->grid() && isInRange(agents_[i].at); };
    for (std::size_t i = 0; i < moving_.size(); ++i) {
        if (canMove(i))
            seek(*moving_[i], agents_[i], i);
        else
            moving_[i]->status = ChaseStatus::NoPath;
    }
    separation_.apply(agents_);
    for (std::size_t i = 0; i < moving_.size(); ++i) {
        moving_[i]->crowded = agents_[i].crowded;
        setSpeeds(*moving_[i]->rawTarget(), canMove(i) ? allowedMove(*moving_[i], agents_[i]) : Point{});
    }
}

void move::chase(Component& c, const Component& target, double speed, const ChaseOptions& options) {
    startChase(c, &target, {}, speed, options);
}

void move::chase(Component& c, Point target, double speed, const ChaseOptions& options) {
    startChase(c, nullptr, target, speed, options);
}

void move::stopChase(Component& c) {
    if (Chaser* chaser = Chaser::of(c)) chaser->reset();
    c.stopMove();
}

ChaseStatus move::chaseStatus(const Component& c) {
    const Chaser* chaser = Chaser::of(c);
    return chaser && !chaser->pack->hasLostTarget() ? chaser->status : ChaseStatus::None;
}

} // namespace limner
