// Depenetration: how a Mover pushes its body out of solids that it overlaps.

#include "solid/mover.hpp"

namespace limner {

/// The obstacle that the box at `corner` penetrates most. The result's `breadth` is the depth, and its normal points
/// out.
std::optional<Mover::CastHit> Mover::deepestOverlap(Point corner) {
    std::optional<CastHit> deepest;
    obstacles_.forOverlapping(boxAt(corner), timeLeft_, [&](const Obstacle& obstacle, const Separations& separations) {
        const auto [normal, gap] = separations.widest();
        if (!deepest || -gap > deepest->breadth) deepest = CastHit{{0, normal, -gap}, obstacle};
    });
    return deepest;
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
                                      double out = Aabb::infinity;
                                      for (const auto& [normal, gap] : separations)
                                          if (const double rate = dot(normal, direction); rate > 0)
                                              out = std::min(out, -gap / rate);
                                      further = std::max(further, out);
                                  });
        if (further == 0) return distance;
        crossesMore = step > 0;
        distance += further;
    }
    return std::nullopt;
}

} // namespace limner
