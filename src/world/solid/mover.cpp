#include "solid/mover.hpp"

#include "pivot.hpp"
#include "solid/velocity.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <utility>

namespace limner {
namespace {

/// The steepest rise over run that isFloor() accepts.
constexpr double maxGroundSlope = 1.21;
/// Hand-drawn shapes seldom meet exactly, so a walking body climbs a step of up to this height.
constexpr double maxStepHeight = 1;

} // namespace

double swingOf(const Component& solid, double turn) {
    if (solid.solid != Solid::OneWay || !solid.changeAngle || turn == 0) return 0;
    const Rect box = localHitBox(solid);
    return std::abs(turn) * trig::length({box.width, box.height});
}

Mover::Mover(Component& component, Body& body, Obstacles& obstacles, std::vector<Hit>& hits)
    : c_(component), body_(body), obstacles_(obstacles), hits_(hits), previous_(std::exchange(body.contacts, {})),
      down_(component.gravity < 0 ? -1 : 1), walks_(component.collide == Collide::Slide && component.gravity != 0) {
    const Rect box = localHitBox(c_);
    corner_ = {box.x, box.y};
    size_ = {std::max(box.width, minBoxSize), std::max(box.height, minBoxSize)};
    end_ = Point{c_.x, c_.y} + corner_;
    motion_ = Point{c_.x, c_.y} - body.from;
    rising_ = motion_.y * down_ < 0;
    hits_.clear();
}

void Mover::run() {
    if (!std::isfinite(dot(end_, size_) + dot(motion_, motion_))) return;
    fitUnderRoof();
    const Point intended = end_;
    const bool dropping = std::exchange(body_.dropping, false);
    if (const Body* carrier = previous_.carried && previous_.carrier ? Body::of(*previous_.carrier) : nullptr;
        carrier && !rising_) {
        setMotion(motion_ + carrier->motion);
        // Otherwise a descending lift would overtake the body and catch it again.
        if (dropping) setVelocity(c_, velocityOf(c_) + Point{0, std::max(carrier->motion.y, 0.0)});
    }

    if (down_ > 0 && !rising_) end_.y -= obstacles_.riseOntoPlanks(boxAt(now()));

    if (sweepAndSlide()) {
        if (deepestOverlap(end_)) {
            const Point way = depenetration();
            end_ = end_ + way;
            body_.contacts.crushed = trig::length(way) > tolerance;
        }
        findGround();
    }
    if (end_.x != intended.x) c_.x = end_.x - corner_.x;
    if (end_.y != intended.y) c_.y = end_.y - corner_.y;
}

bool Mover::sweepAndSlide() {
    // The body may start inside a solid, if either was placed there.
    std::optional<CastHit> contact = deepestOverlap(now());
    if (contact && c_.collide != Collide::Destroy) {
        end_ = end_ + depenetration();
        contact.reset();
    }
    // In a wedge the body would be deflected for ever.
    constexpr int maxIterations = 8;
    for (int iteration = 0; iteration < maxIterations; ++iteration) {
        if (!contact) contact = obstacles_.cast(boxAt(now()), motion_ * timeLeft_, timeLeft_);
        if (!contact) break;
        timeLeft_ *= 1 - contact->time;
        if (c_.collide == Collide::Destroy) {
            record(*contact);
            setMotion({});
            return false;
        }
        if (!stepUp(*contact) && !enterDoor(*contact)) deflect(*contact);
        if (iteration == maxIterations - 1) stopInWedge();
        contact.reset();
    }
    timeLeft_ = 0;
    return true;
}

bool Mover::stepUp(const CastHit& contact) {
    if (!walks_ || steppedUp_ || rising_ || !(floorMotion_ || previous_.landed) || contact.normal.y != 0) return false;
    const Point up{0, -maxStepHeight * down_};
    if (deepestOverlap(now() + up - contact.normal * tolerance)) return false;
    end_ = end_ + up;
    steppedUp_ = true;
    return true;
}

// A body that is pressed into a wall as it slides could pass an opening in one move. It turns in when it is level with
// that, which is when it comes flush with the piece beyond.
bool Mover::enterDoor(const CastHit& contact) {
    const Point normal = contact.normal;
    const auto isStill = [](const Obstacle& obstacle) {
        return obstacle.motion == Point{} && (!obstacle.component || obstacle.component->collide == Collide::No);
    };
    if (c_.collide != Collide::Slide || normal.x * normal.y != 0 ||
        (walks_ && (normal.y != 0 || floorMotion_ || previous_.landed)) || contact.obstacle.piece.oneWay ||
        !isStill(contact.obstacle))
        return false;
    const Point slide = reflected(motion_, normal) * timeLeft_;
    const double length = std::abs(slide.x + slide.y);
    if (!(length > linearSlop)) return false;
    const Point way = slide * (1 / length);
    const Aabb probe = boxAt(now()) + normal * -maxStepHeight;

    constexpr int maxPieces = 8;
    double distance = -tolerance;
    for (int piece = 0; piece < maxPieces; ++piece) {
        const double passed = std::exchange(distance, Aabb::infinity);
        obstacles_.forOverlapping(probe.swept(slide), timeLeft_, [&](const Obstacle& obstacle, const Separations&) {
            const Aabb& box = obstacle.piece.box;
            const double gap = way.x > 0   ? box.left - probe.right
                               : way.x < 0 ? probe.left - box.right
                               : way.y > 0 ? box.top - probe.bottom
                                           : probe.top - box.bottom;
            if (gap > passed && !obstacle.piece.slanted && isStill(obstacle)) distance = std::min(distance, gap);
        });
        if (distance > length) return false;
        if (obstacles_.deepestOverlap(probe + way * distance, timeLeft_)) continue;
        if (obstacles_.cast(boxAt(now()), way * distance, timeLeft_)) return false;
        const Point mouth = now() + way * distance;
        timeLeft_ *= 1 - std::max(distance, 0.0) / length;
        motion_ = normal * dot(motion_, normal);
        end_ = mouth + motion_ * timeLeft_;
        return true;
    }
    return false;
}

// A walker that is caught between its floor and a ceiling has met a wall.
void Mover::stopInWedge() {
    if (const double run = c_.x - body_.from.x; walks_ && floorMotion_ && body_.contacts.ceiling && run != 0) {
        body_.contacts.wall = run > 0 ? 1 : -1;
        setVelocity(c_, {0, velocityOf(c_).y});
    }
    setMotion({});
}

void Mover::deflect(const CastHit& contact) {
    const Point normal = contact.normal;
    record(contact);
    if (isCeiling(normal))
        body_.contacts.ceiling = true;
    else if (!isFloor(normal))
        body_.contacts.wall = normal.x < 0 ? 1 : -1;
    if (c_.collide == Collide::Bounce && rebound(contact)) return;

    const Point relative = motion_ - contact.obstacle.motion;
    setMotion(contact.obstacle.motion + (walks_ ? walkVelocity(relative, contact) : reflected(relative, normal)));
    snapToSurface(contact);
    if (!isFloor(normal)) return;
    floorMotion_ = contact.obstacle.motion;
    slope_ = std::max(slope_, std::abs(normal.x / normal.y));
}

bool Mover::rebound(const CastHit& contact) {
    const Point normal = contact.normal;
    const Point theirs = contact.obstacle.motion;
    const double approach = -dot(motion_ - theirs, normal);
    // A rebound that the next tick's gravity cancels would jitter on the ground for ever.
    if (!(approach * c_.bounce > std::max(-c_.gravity * normal.y, 0.0))) return false;
    // A moving solid pushes the body but adds no velocity, which would grow with each bounce in a squeeze.
    setMotion(theirs + reflected(reflected(motion_, normal, c_.bounce) - theirs, normal));
    setVelocity(c_, reflected(velocityOf(c_), normal, c_.bounce));
    bounced_ = bounced_ || isFloor(normal);
    return true;
}

Point Mover::walkVelocity(Point relative, const CastHit& contact) const {
    const Point normal = contact.normal;
    if (isFloor(normal)) return {relative.x, -normal.x / normal.y * relative.x};
    // Drop the vertical motion that came from walking up a slope. Walls and ceilings must not add any either.
    if (floorMotion_ && normal.y * down_ <= 0) relative.y = floorMotion_->y - contact.obstacle.motion.y;
    if (!isCeiling(normal) && relative.x * normal.x < 0) relative.x = 0;
    if (isCeiling(normal) && relative.y * normal.y < 0) relative.y = 0;
    return reflected(relative, normal);
}

void Mover::setMotion(Point motion) {
    end_ = end_ + (motion - motion_) * timeLeft_;
    motion_ = motion;
}

/// Snaps the body onto an axis-aligned surface, and removes its velocity into the surface.
void Mover::snapToSurface(const CastHit& contact) {
    const Point normal = contact.normal;
    const Aabb& box = contact.obstacle.piece.box;
    if (normal.y == 0) end_.x = normal.x < 0 ? box.left - size_.x : box.right;
    if (normal.x == 0) end_.y = normal.y < 0 ? box.top - size_.y : box.bottom;

    Point speed = velocityOf(c_);
    if (!walks_)
        speed = reflected(speed, normal);
    else if (isFloor(normal) || isCeiling(normal))
        speed.y = speed.y * normal.y < 0 ? 0 : speed.y;
    else
        speed.x = speed.x * normal.x < 0 ? 0 : speed.x;
    setVelocity(c_, speed);
}

// Finds the ground with a downward cast, since the body may have walked off what it hit earlier in the move. A walking
// body snaps to ground that slopes away.
void Mover::findGround() {
    if (bounced_ || (rising_ && !floorMotion_)) return;
    const bool snapsToGround = walks_ && !rising_ && (previous_.landed || floorMotion_);
    const double run = std::abs(end_.x - corner_.x - body_.from.x);
    const double reach = snapsToGround ? run * maxGroundSlope * 2 + 2 * maxStepHeight : 4 * linearSlop;
    const auto contact = obstacles_.cast(boxAt(end_), {0, reach * down_}, 0);
    if (!contact) return;
    if (!isFloor(contact->normal)) {
        if (c_.gravity != 0 && contact->time * reach <= tolerance) restInPit(*contact);
        return;
    }
    if (!walks_ && !floorMotion_ && !previous_.landed) { // it only touches the floor
        body_.contacts.ground = true;
        if (contact->obstacle.component) body_.contacts.carrier = *contact->obstacle.component;
        return;
    }
    // The body may have crossed a crest, up one slope and down another. A longer drop is a fall from a ledge.
    const double drop = contact->time * reach;
    const double slope = std::abs(contact->normal.x / contact->normal.y);
    if (drop > run * (std::max(previous_.slope, slope_) + slope) + (steppedUp_ ? 2 * maxStepHeight : maxStepHeight))
        return;

    end_.y += drop * down_;
    if (!floorMotion_) record(*contact);
    snapToSurface(*contact);
    body_.contacts.ground = body_.contacts.landed = true;
    body_.contacts.slope = slope;
    body_.contacts.carried = c_.gravity != 0 || floorMotion_;
    if (contact->obstacle.component) body_.contacts.carrier = *contact->obstacle.component;
}

// A body on a steep face stands if another face keeps it from sliding down.
void Mover::restInPit(const CastHit& contact) {
    const Point normal = contact.normal;
    const Point downhill = Point{-normal.y, normal.x} * (normal.x * down_ > 0 ? tolerance : -tolerance);
    const auto other = obstacles_.cast(boxAt(end_), downhill, 0);
    const Point speed = velocityOf(c_);
    if (!other || !(other->normal.x * normal.x < 0) || speed.y * down_ < 0) return;
    setVelocity(c_, {walks_ ? speed.x : 0, 0});
    body_.contacts.ground = body_.contacts.landed = true;
}

void Mover::record(const CastHit& contact) {
    const Obstacle& what = contact.obstacle;
    const Point normal = contact.normal;
    for (const Hit& earlier : hits_)
        if (earlier.normal == normal && earlier.component.get() == what.component) return;

    Hit& hit = hits_.emplace_back();
    hit.normal = normal;
    hit.speed = velocityOf(c_);
    hit.point = contactPoint(boxAt(now()), what.piece.box + what.motion * -timeLeft_, normal);
    what.describeIn(hit);
}

} // namespace limner
