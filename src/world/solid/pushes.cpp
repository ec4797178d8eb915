#include "solid/pushes.hpp"

#include "component_access.hpp"
#include "solid/mover.hpp"

#include <algorithm>

namespace limner {
namespace {

constexpr double unpushed = -Aabb::infinity;

/// The move that a body has made by itself in this tick.
Point ownMove(const Body& body) {
    return Point{body.rawTarget()->x, body.rawTarget()->y} - body.from;
}

} // namespace

void Pushes::plan(std::span<const Body> bodies, Obstacles& obstacles, int scene) {
    bodies_ = bodies;
    obstacles_ = &obstacles;
    scene_ = scene;
    least_.assign(bodies.size(), {unpushed, unpushed, unpushed, unpushed});
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        const Body& body = bodies[index];
        const Component& c = *body.rawTarget();
        const bool isPiston =
            body.resolved && body.motion != Point{} && c.solid == Solid::Block && c.collide == Collide::No;
        if (!isPiston && (body.resolved || c.collide != Collide::Slide)) continue;
        const Point move = ownMove(body);
        const Point drift = body.carrier() ? ownMove(*body.carrier()) : Point{};
        for (std::size_t direction = 0; direction < (c.gravity == 0 ? 4 : 2); ++direction)
            if (const double distance = dot(move, directions[direction]); distance > 0 && std::isfinite(distance))
                push(index, direction, distance, dot(drift, directions[direction]), 0);
    }
    std::sort(edges_.begin(), edges_.end());
}

void Pushes::push(std::uint32_t index, std::size_t direction, double distance, double drift, int depth) {
    const Body& body = bodies_[index];
    const Component& c = *body.rawTarget();
    const Point way = directions[direction];
    const Aabb box = Aabb::of(body.box) + body.from;
    double room = distance;
    const std::size_t first = ahead_.size();
    obstacles_->begin({&c, c.collisionMask}, scene_);
    obstacles_->forOverlapping(box.swept(way * distance), 1, [&](const Obstacle& obstacle, const Separations&) {
        const auto contact = sweep(box + obstacle.motion, way * distance, obstacle.piece);
        if (!contact || (c.gravity != 0 && isFloor(contact->normal, c.gravity))) return;
        const Component* other = obstacle.component;
        const Body* crate = other && other->pushable && other->solid == Solid::Block ? Body::of(*other) : nullptr;
        if (crate && crate->owner == body.owner && !crate->resolved && (way.y == 0 || other->gravity == 0))
            ahead_.emplace_back(crate - bodies_.data(), contact->time * distance);
        else if (!body.resolved)
            room = std::min(room, contact->time * distance);
    });

    for (std::size_t i = first, end = ahead_.size(); i < end; ++i) {
        const auto [crate, gap] = ahead_[i];
        if (!(room - gap > linearSlop)) continue;
        // One that walks against the push holds it back.
        const double shove = room - gap + std::min(dot(ownMove(bodies_[crate]), way), 0.0);
        edges_.emplace_back(index, crate);
        double& least = least_[crate][direction];
        if (!(shove + drift > least + linearSlop)) continue;
        least = shove + drift;
        if (shove > 0 && depth + 1 < maxChain) push(crate, direction, shove, drift, depth + 1);
    }
    ahead_.resize(first);
}

std::span<const Pushes::Edge> Pushes::madeBy(std::uint32_t index) const {
    const auto first = std::lower_bound(edges_.begin(), edges_.end(), Edge{index, 0});
    const auto end = std::lower_bound(first, edges_.end(), Edge{index + 1, 0});
    return std::span(edges_).subspan(first - edges_.begin(), end - first);
}

void Pushes::apply(std::uint32_t index, const Body& body) const {
    const Point move = ownMove(body) + (body.carrier() ? body.carrier()->motion : Point{});
    const auto extra = [](double own, double forward, double back) {
        if (forward != unpushed && back != unpushed) return forward - back - own;
        return std::min(std::max(own, forward), -back) - own;
    };
    const auto [right, left, down, up] = least_[index];
    Component& c = *body.rawTarget();
    c.x += extra(move.x, right, left);
    c.y += extra(move.y, down, up);
}

} // namespace limner
