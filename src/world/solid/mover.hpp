#pragma once

#include "solid/body.hpp"
#include "solid/obstacles.hpp"

#include <vector>

namespace limner {

/// Makes one component's move of this tick over again, from where it began, with solid things in the way. Times are
/// shares of the tick, and each obstacle is met in its own frame of motion, so that lifts push and carry.
class Mover {
public:
    /// `obstacles` has begun on the component. `hits` is emptied, and takes what it meets.
    Mover(Component& component, Body& body, Obstacles& obstacles, std::vector<Hit>& hits);

    /// Leaves the component where it ends, and the body with its contacts.
    void run();

private:
    using Strike = Obstacles::Strike;

    Extent boxAt(Point corner) const { return {corner.x, corner.y, corner.x + size_.x, corner.y + size_.y}; }
    Point now() const { return end_ - motion_ * left_; }
    bool isFloor(Point normal) const;
    bool isCeiling(Point normal) const { return isFloor(-normal); }

    /// Whether it is still whole.
    bool travel();
    bool climbLip(const Strike& strike);
    void deflect(const Strike& strike);
    bool rebound(const Strike& strike);
    Point walked(Point relative, const Strike& strike) const;
    void steer(Point motion);
    void restAgainst(const Strike& strike);
    void findGround();
    void record(const Strike& strike);

    std::optional<Strike> deepestAt(Point corner);
    Point wayOut();
    std::optional<double> distanceOut(Point direction, double most, bool& crossesMore);

    Component& c_;
    Body& body_;
    Obstacles& obstacles_;
    std::vector<Hit>& hits_;
    Body::Contacts before_;

    Point corner_; // of its box, from its x and y
    Point size_;
    double down_; // 1, or -1 where gravity pulls up
    bool walks_;  // it keeps its pace on slopes, and does not slip on them
    bool rising_ = false;

    Point end_;                        // where the box's corner will be if nothing more is in the way
    Point motion_;                     // for a whole tick
    double left_ = 1;                  // of the tick
    std::optional<Point> floorMotion_; // of a floor that it has met
    double slope_ = 0;                 // the steepest of those
    bool lifted_ = false;
    bool bounced_ = false;
};

} // namespace limner
