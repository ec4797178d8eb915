#include "shots.hpp"

#include "component_access.hpp"
#include "protocol.hpp"
#include "solid/sensors.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace limner::net {
namespace {

thread_local LaunchScope* currentScope = nullptr;

struct ShotMark {
    bool isShot = false;
};

} // namespace

LaunchScope::LaunchScope(Component& body, Launch launch)
    : body_(body), launch_(std::move(launch)), outer_(std::exchange(currentScope, this)) {}

LaunchScope::~LaunchScope() {
    currentScope = outer_;
}

Component* launch(Component& body, const LaunchOptions& options) {
    if (currentScope && currentScope->body_.get() == &body) return currentScope->launch_(body, options);
    report("launch() did nothing: it is for the body that steer was given, while steer runs");
    return nullptr;
}

bool isShot(const Component& component) {
    return const_cast<Component&>(component).data<ShotMark>().isShot;
}

void markAsShot(Component& component) {
    component.data<ShotMark>().isShot = true;
}

bool Shots::isFull() const {
    return shots_.size() >= limit::shots;
}

void Shots::add(Component& shot, const Component& body, const LaunchOptions& options) {
    const Point center = options.from.value_or(body.center());
    shot.width = options.width;
    shot.height = options.height;
    shot.x = center.x - options.width / 2;
    shot.y = center.y - options.height / 2;
    shot.color = options.color;
    shot.speedX = options.speed.x;
    shot.speedY = options.speed.y;
    shot.life = std::max(options.life, 1);
    shot.collide = options.collide;
    shot.gravity = options.gravity;
    shot.physics = options.gravity != 0;
    shared(shot).kind = options.kind;
    shared(shot).owner = shared(body).owner;
    markAsShot(shot);
    ComponentAccess::setDriver(shot, Driver::Shot);
    shots_.push_back({shot});
}

void Shots::releaseAll() {
    forEach([](Component& shot, Point /*motion*/) { ComponentAccess::setDriver(shot, Driver::Ticks); });
    shots_.clear();
}

void Shots::move(const Ref<>& body, std::span<const MovingSolid> moving) {
    const Solid solid = body ? std::exchange(body->solid, Solid::No) : Solid::No; // a shot starts inside it
    std::erase_if(shots_, [](const Shot& shot) {
        return !shot.component || !shot.component->world() || ComponentAccess::driver(*shot.component) != Driver::Shot;
    });
    for (Shot& shot : shots_) {
        Component* c = shot.component.get();
        if (!c || !c->world()) continue;
        const Point from{c->x, c->y};
        shot.isSpent = c->world()->internals().bodies.stepAlone(*c, [] {}, moving);
        if (!shot.component) continue;
        c = shot.component.get();
        shot.motion = Point{c->x, c->y} - from;
        if (c->life < 0 || c->life == 1) shot.isSpent = true;
        if (c->life > 0) --c->life;
    }
    if (body) body->solid = solid;
}

void Shots::findHits(const Group<>& targets, const Component* body, const OnHit& onHit) {
    std::multimap<double, Ref<>> found; // the nearest first
    for (Shot& shot : shots_) {
        if (!shot.component) continue;
        const Point start = shot.component->center() - shot.motion;
        // A solid that has stopped the shot lies just past the end of its move.
        const Rect reach = Aabb::of(shot.component->hitBox()).swept(-shot.motion).expanded(1).rect();
        targets.forEachIn(reach, [&](Component& target) {
            const auto isTarget = [&](const Ref<>& each) { return each.get() == &target; };
            if (&target == body || isShot(target) || std::any_of(shot.touched.begin(), shot.touched.end(), isTarget))
                return;
            if (touchesAlong(target, *shot.component, shot.motion) || (shot.isSpent && target.solid != Solid::No))
                found.emplace(trig::length(target.center() - start), target);
        });
        for (const auto& [distance, target] : found) {
            if (!shot.component || !target) continue;
            shot.touched.push_back(target);
            onHit(*shot.component, *target);
        }
        found.clear();
    }
}

void Shots::destroySpent(const std::function<void(Component&)>& beforehand) {
    for (const Shot& shot : shots_) {
        if (shot.isSpent && shot.component && beforehand) beforehand(*shot.component);
        if (shot.isSpent && shot.component) shot.component->destroy();
    }
}

} // namespace limner::net
