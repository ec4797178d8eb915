// Depenetration: how a Mover pushes its body out of solids that it overlaps.

#include "solid/mover.hpp"

#include <algorithm>
#include <utility>

namespace limner {

// A body that has grown where there is no room keeps its old size until there is. Otherwise it would be put out through
// the roof.
void Mover::fitUnderRoof() {
    const Point old = std::exchange(body_.fitted, size_);
    const bool wasCramped = std::exchange(body_.cramped, false);
    if (body_.placed || !(size_.x > old.x || size_.y > old.y) || !deepestOverlap(now())) return;
    const Point small{std::min(size_.x, old.x), std::min(size_.y, old.y)};
    const Point inset{(size_.x - small.x) / 2, down_ > 0 ? size_.y - small.y : 0};
    const Aabb smallBox = Aabb{0, 0, small.x, small.y} + (now() + inset);

    const Point way = depenetration();
    const double far = std::max(size_.x, size_.y);
    const bool isNear = std::abs(way.x) <= (wasCramped ? inset.x + tolerance : far) && std::abs(way.y) <= far;
    if (isNear && way != Point{} && !obstacles_.cast(smallBox, way, 0)) return;
    corner_ = corner_ + inset;
    end_ = end_ + inset;
    body_.fitted = size_ = small;
    body_.cramped = true;
}

Point Mover::depenetration() {
    // Push out of each obstacle in turn by the minimum translation. That is enough unless the body is squeezed or
    // buried.
    Point offset;
    for (int pushes = 0; pushes < 4; ++pushes) {
        const auto inside = deepestOverlap(now() + offset);
        if (!inside) return offset;
        offset = offset + inside->normal * inside->breadth;
    }

    // Otherwise take the nearest exit up, down or sideways. An exit through a further wall counts as much longer.
    offset = {};
    double least = Aabb::infinity;
    for (const Point direction : {Point{0, -down_}, Point{-1, 0}, Point{1, 0}, Point{0, down_}}) {
        constexpr double wallPenalty = 16;
        bool crossesMore = false;
        const auto distance = distanceOut(direction, least, crossesMore);
        if (!distance || *distance * (crossesMore ? wallPenalty : 1) >= least) continue;
        least = *distance * (crossesMore ? wallPenalty : 1);
        offset = direction * *distance;
    }
    return offset;
}

std::optional<double> Mover::distanceOut(Point direction, double most, bool& crossesMore) {
    constexpr int maxSteps = 256;
    double distance = 0;
    for (int step = 0; step < maxSteps && distance < most; ++step) {
        double further = 0;
        obstacles_.forOverlapping(boxAt(now() + direction * distance), timeLeft_,
                                  [&](const Obstacle&, const Separations& separations) {
                                      further = std::max(further, separations.distanceOut(direction));
                                  });
        if (further == 0) return distance;
        crossesMore = step > 0;
        distance += further;
    }
    return std::nullopt;
}

} // namespace limner
