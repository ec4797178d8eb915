#pragma once

#include "solid/body.hpp"
#include "solid/obstacles.hpp"

#include <vector>

namespace limner {

/// Whether a surface slopes by at most 50 degrees, for a body with that gravity.
inline bool isFloor(Point normal, double gravity) {
    return (gravity < 0 ? -normal.y : normal.y) <= -0.64;
}

/// How far a turn may have moved a point of a solid, if that is a one-way one.
double swingOf(const Component& solid, double turn);

/// Sweeps one component along this tick's move and slides or bounces it off solids. Times are fractions of the tick.
/// Each obstacle is tested in its own frame of reference, so that moving platforms push and carry.
class Mover {
public:
    /// Call `obstacles.begin()` for the component first. `hits` is cleared, and receives the collisions.
    Mover(Component& component, Body& body, Obstacles& obstacles, std::vector<Hit>& hits);

    /// Writes the component's final position and the body's contacts.
    void run();

private:
    using CastHit = Obstacles::CastHit;

    Aabb boxAt(Point corner) const { return {corner.x, corner.y, corner.x + size_.x, corner.y + size_.y}; }
    Point now() const { return end_ - motion_ * timeLeft_; }
    bool isFloor(Point normal) const { return limner::isFloor(normal, down_); }
    bool isCeiling(Point normal) const { return isFloor(-normal); }

    /// Returns false if a collision destroys the component.
    bool sweepAndSlide();
    bool stepUp(const CastHit& contact);
    bool enterDoor(const CastHit& contact);
    void stopInWedge();
    void deflect(const CastHit& contact);
    bool rebound(const CastHit& contact);
    Point walkVelocity(Point relative, const CastHit& contact) const;
    void setMotion(Point motion);
    void snapToSurface(const CastHit& contact);
    void findGround();
    void restInPit(const CastHit& contact);
    void record(const CastHit& contact);

    // depenetration.cpp
    std::optional<CastHit> deepestOverlap(Point corner) { return obstacles_.deepestOverlap(boxAt(corner), timeLeft_); }
    void fitUnderRoof();
    Point depenetration();
    std::optional<double> distanceOut(Point direction, double most, bool& crossesMore);

    Component& c_;
    Body& body_;
    Obstacles& obstacles_;
    std::vector<Hit>& hits_;
    Body::Contacts previous_;

    Point corner_; // of the box, relative to the component's x and y
    Point size_;
    double down_; // 1, or -1 where gravity pulls up
    bool walks_;  // keeps its horizontal speed on slopes, and does not slip
    bool rising_ = false;

    Point end_;                        // where the box's corner will be if nothing more is in the way
    Point motion_;                     // the displacement for a whole tick
    double timeLeft_ = 1;              // a fraction of the tick
    std::optional<Point> floorMotion_; // the motion of a floor that was hit
    double slope_ = 0;                 // the steepest floor that was hit
    bool steppedUp_ = false;
    bool bounced_ = false;
};

} // namespace limner
