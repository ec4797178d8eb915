#include "solid/mover.hpp"

#include "component_access.hpp"

#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

/// Ground is what slopes by 50 degrees at most.
constexpr double steepestCosine = 0.64;
constexpr double steepestTangent = 1.21;
/// Shapes drawn by hand seldom meet exactly. A walker takes a step of this height as level ground.
constexpr double lip = 1;

/// `vector` without its part that goes into a surface.
Point along(Point vector, Point normal) {
    return vector - normal * std::min(dot(vector, normal), 0.0);
}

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
    obstacles_.begin(&c_, std::exchange(body.dropping, false));
}

bool Mover::isFloor(Point normal) const {
    return normal.y * down_ <= -steepestCosine;
}

void Mover::run() {
    if (!std::isfinite(dot(end_, size_) + dot(motion_, motion_))) return;
    const Point intended = end_;
    if (const Body* carrier = before_.carrier ? Body::of(*before_.carrier) : nullptr; carrier && !rising_)
        steer(motion_ + carrier->motion);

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
    steer(strike.obstacle.motion + (walks_ ? walked(relative, strike) : along(relative, normal)));
    restAgainst(strike);
    if (!isFloor(normal)) return;
    floorMotion_ = strike.obstacle.motion;
    sloped_ = sloped_ || normal.x != 0;
}

bool Mover::rebound(const Strike& strike) {
    const Point normal = strike.normal;
    const Point theirs = strike.obstacle.motion;
    const double approach = -dot(motion_ - theirs, normal);
    // A rebound that the next tick's gravity cancels would tremble on the ground for ever.
    if (!(approach * c_.bounce > std::max(-c_.gravity * normal.y, 0.0))) return false;
    const auto reflected = [&](Point v) {
        return v - normal * ((1 + c_.bounce) * std::min(dot(v - theirs, normal), 0.0));
    };
    steer(reflected(motion_));
    setVelocity(reflected(velocity()));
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
    return along(relative, normal);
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

    Point speed = velocity();
    if (!walks_)
        speed = along(speed, normal);
    else if (isFloor(normal) || isCeiling(normal))
        speed.y = speed.y * normal.y < 0 ? 0 : speed.y;
    else
        speed.x = speed.x * normal.x < 0 ? 0 : speed.x;
    setVelocity(speed);
}

// What it met on the way does not tell, since it may have walked off that. A walker keeps to ground that slopes away.
void Mover::findGround() {
    if (bounced_ || (rising_ && !floorMotion_) || !(walks_ || floorMotion_ || before_.ground)) return;
    const bool clings = walks_ && !rising_ && (before_.ground || floorMotion_);
    const double reach =
        clings ? std::abs(end_.x - corner_.x - body_.from.x) * steepestTangent * 2 + 2 * lip : 4 * slack;
    const auto strike = obstacles_.cast(boxAt(end_), {0, reach * down_}, 0);
    if (!strike || !isFloor(strike->normal)) return;
    const double drop = strike->time * reach;
    const bool slope = strike->normal.x != 0;
    if (drop > (lifted_ ? 2 * lip : lip) && !slope && !sloped_ && !before_.slope) return;

    end_.y += drop * down_;
    if (!floorMotion_) record(*strike);
    restAgainst(*strike);
    body_.contacts.ground = true;
    body_.contacts.slope = slope;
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
    hit.point = {(left + right) / 2, (top + bottom) / 2};
    if (normal.y == 0)
        hit.point.x = normal.x > 0 ? theirs.right : theirs.left;
    else if (normal.x == 0)
        hit.point.y = normal.y > 0 ? theirs.bottom : theirs.top;
    else
        hit.point = {normal.x > 0 ? box.left : box.right, normal.y > 0 ? box.top : box.bottom};
    what.nameIn(hit);
}

Point Mover::velocity() const {
    const Point heading = c_.angularMovement ? trig::direction(c_.angle) : Point{1, 1};
    return {c_.speedX * heading.x, c_.speedY * heading.y + (c_.physics || c_.angularMovement ? c_.gravitySpeed : 0)};
}

void Mover::setVelocity(Point to) {
    const Point from = velocity();
    if (to == from) return;
    if (c_.angularMovement) {
        // Its speeds are along its angle. So it turns to bounce, and keeps them to slide.
        c_.gravitySpeed = to.y == from.y ? c_.gravitySpeed : 0;
        if (c_.collide != Collide::Bounce) return;
        c_.angle = trig::atan2(to.y, to.x);
        c_.speedX = c_.speedY = trig::length(to);
        return;
    }
    c_.speedX = to.x;
    if (to.y == from.y) return;
    const bool falls = c_.physics && c_.gravity != 0;
    c_.speedY = falls ? 0 : to.y;
    c_.gravitySpeed = falls ? to.y : 0;
}

} // namespace limner
