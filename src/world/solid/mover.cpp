#include "solid/mover.hpp"

#include "component_access.hpp"
#include "solid/velocity.hpp"

#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

/// Ground is what slopes by 50 degrees at most.
constexpr double steepestCosine = 0.64;
constexpr double steepestTangent = 1.21;
/// Shapes drawn by hand seldom meet exactly. A walker takes a step of this height as level ground.
constexpr double lip = 1;

} // namespace

Mover::Mover(Component& component, Body& body, Obstacles& obstacles, std::vector<Hit>& hits)
    : c_(component), body_(body), obstacles_(obstacles), hits_(hits), before_(std::exchange(body.contacts, {})),
      down_(component.gravity < 0 ? -1 : 1), walks_(component.collide == Collide::Slide && component.gravity != 0) {
    const Rect box = localBox(c_);
    corner_ = {box.x, box.y};
    size_ = {std::max(box.width, thinnest), std::max(box.height, thinnest)};
    end_ = Point{c_.x, c_.y} + corner_;
    motion_ = Point{c_.x, c_.y} - body.from;
    rising_ = motion_.y * down_ < 0;
    hits_.clear();
}

bool Mover::isFloor(Point normal) const {
    return normal.y * down_ <= -steepestCosine;
}

void Mover::run() {
    if (!std::isfinite(dot(end_, size_) + dot(motion_, motion_))) return;
    const Point intended = end_;
    const bool dropping = std::exchange(body_.dropping, false);
    if (const Body* carrier = before_.carried && before_.carrier ? Body::of(*before_.carrier) : nullptr;
        carrier && !rising_) {
        steer(motion_ + carrier->motion);
        // Or a lift on its way down would pass it, and catch it again.
        if (dropping) setVelocity(c_, velocityOf(c_) + Point{0, std::max(carrier->motion.y, 0.0)});
    }

    if (travel()) {
        if (deepestAt(end_)) {
            const Point way = wayOut();
            end_ = end_ + way;
            body_.contacts.crushed = trig::length(way) > hair;
        }
        findGround();
    }
    if (end_.x != intended.x) c_.x = end_.x - corner_.x;
    if (end_.y != intended.y) c_.y = end_.y - corner_.y;
}

bool Mover::travel() {
    // It may have been put inside something, or something may have been put on it.
    std::optional<Strike> strike = deepestAt(now());
    if (strike && c_.collide != Collide::Destroy) {
        end_ = end_ + wayOut();
        strike.reset();
    }
    // In a wedge it would be turned aside for ever.
    constexpr int mostTurns = 8;
    for (int turn = 0; turn < mostTurns; ++turn) {
        if (!strike) strike = obstacles_.cast(boxAt(now()), motion_ * left_, left_);
        if (!strike) break;
        left_ *= 1 - strike->time;
        if (c_.collide == Collide::Destroy) {
            record(*strike);
            steer({});
            return false;
        }
        if (!climbLip(*strike)) deflect(*strike);
        if (turn == mostTurns - 1) steer({});
        strike.reset();
    }
    left_ = 0;
    return true;
}

bool Mover::climbLip(const Strike& strike) {
    if (!walks_ || lifted_ || rising_ || !(floorMotion_ || before_.ground) || strike.normal.y != 0) return false;
    const Point up{0, -lip * down_};
    if (deepestAt(now() + up - strike.normal * hair)) return false;
    end_ = end_ + up;
    lifted_ = true;
    return true;
}

void Mover::deflect(const Strike& strike) {
    const Point normal = strike.normal;
    record(strike);
    if (isCeiling(normal))
        body_.contacts.ceiling = true;
    else if (!isFloor(normal))
        body_.contacts.wall = normal.x < 0 ? 1 : -1;
    if (c_.collide == Collide::Bounce && rebound(strike)) return;

    const Point relative = motion_ - strike.obstacle.motion;
    steer(strike.obstacle.motion + (walks_ ? walked(relative, strike) : reflected(relative, normal)));
    restAgainst(strike);
    if (!isFloor(normal)) return;
    floorMotion_ = strike.obstacle.motion;
    slope_ = std::max(slope_, std::abs(normal.x / normal.y));
}

bool Mover::rebound(const Strike& strike) {
    const Point normal = strike.normal;
    const Point theirs = strike.obstacle.motion;
    const double approach = -dot(motion_ - theirs, normal);
    // A rebound that the next tick's gravity cancels would tremble on the ground for ever.
    if (!(approach * c_.bounce > std::max(-c_.gravity * normal.y, 0.0))) return false;
    // A moving solid pushes it, but lends it no speed, which would grow with each bounce of a squeeze.
    steer(theirs + reflected(reflected(motion_, normal, c_.bounce) - theirs, normal));
    setVelocity(c_, reflected(velocityOf(c_), normal, c_.bounce));
    bounced_ = bounced_ || isFloor(normal);
    return true;
}

Point Mover::walked(Point relative, const Strike& strike) const {
    const Point normal = strike.normal;
    if (isFloor(normal)) return {relative.x, -normal.x / normal.y * relative.x};
    // The rise that a slope lent it ends with its walk, and neither a wall nor a ceiling lends it any more.
    if (floorMotion_ && normal.y * down_ <= 0) relative.y = floorMotion_->y - strike.obstacle.motion.y;
    if (!isCeiling(normal) && relative.x * normal.x < 0) relative.x = 0;
    if (isCeiling(normal) && relative.y * normal.y < 0) relative.y = 0;
    return reflected(relative, normal);
}

void Mover::steer(Point motion) {
    end_ = end_ + (motion - motion_) * left_;
    motion_ = motion;
}

/// Puts it exactly against an upright or level side, and takes away its speed into the surface.
void Mover::restAgainst(const Strike& strike) {
    const Point normal = strike.normal;
    const Extent& box = strike.obstacle.piece.box;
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

// What it met on the way does not tell, since it may have walked off that. A walker keeps to ground that slopes away.
void Mover::findGround() {
    if (bounced_ || (rising_ && !floorMotion_) || !(walks_ || floorMotion_ || before_.ground)) return;
    const bool clings = walks_ && !rising_ && (before_.ground || floorMotion_);
    const double run = std::abs(end_.x - corner_.x - body_.from.x);
    const double reach = clings ? run * steepestTangent * 2 + 2 * lip : 4 * slack;
    const auto strike = obstacles_.cast(boxAt(end_), {0, reach * down_}, 0);
    if (!strike || !isFloor(strike->normal)) return;
    // It may have gone over a crest, up one slope and down another. A longer drop is a fall from a ledge.
    const double drop = strike->time * reach;
    const double slope = std::abs(strike->normal.x / strike->normal.y);
    if (drop > run * (std::max(before_.slope, slope_) + slope) + (lifted_ ? 2 * lip : lip)) return;

    end_.y += drop * down_;
    if (!floorMotion_) record(*strike);
    restAgainst(*strike);
    body_.contacts.ground = true;
    body_.contacts.slope = slope;
    body_.contacts.carried = c_.gravity != 0 || floorMotion_;
    if (strike->obstacle.component) body_.contacts.carrier = *strike->obstacle.component;
}

void Mover::record(const Strike& strike) {
    const Obstacle& what = strike.obstacle;
    const Point normal = strike.normal;
    for (const Hit& earlier : hits_)
        if (earlier.normal == normal && earlier.component.get() == what.component) return;

    // The middle of the side that touches, or the corner that does.
    const Extent box = boxAt(now());
    const Extent theirs = what.piece.box + what.motion * -left_;
    const auto [left, top, right, bottom] = box & theirs;
    Hit& hit = hits_.emplace_back();
    hit.normal = normal;
    hit.speed = velocityOf(c_);
    hit.point = normal.x == 0 || normal.y == 0
                    ? ontoSide(theirs, normal, {(left + right) / 2, (top + bottom) / 2})
                    : Point{normal.x > 0 ? box.left : box.right, normal.y > 0 ? box.top : box.bottom};
    what.nameIn(hit);
}

} // namespace limner
