// How a Mover leaves a solid that it is inside of.

#include "solid/mover.hpp"

namespace limner {

/// The obstacle that a box there is deepest in. Its breadth is that depth, and its normal the shortest way out.
std::optional<Mover::Strike> Mover::deepestAt(Point corner) {
    std::optional<Strike> deepest;
    obstacles_.forOverlapping(boxAt(corner), left_, [&](const Obstacle& obstacle, const Gaps& gaps) {
        const auto [normal, width] = gaps.widest();
        if (!deepest || -width > deepest->breadth) deepest = Strike{{0, normal, -width}, obstacle};
    });
    return deepest;
}

Point Mover::wayOut() {
    // Out of each in turn by the shortest way, which serves unless it is squeezed or buried.
    Point way;
    for (int pushes = 0; pushes < 4; ++pushes) {
        const auto inside = deepestAt(now() + way);
        if (!inside) return way;
        way = way + inside->normal * inside->breadth;
    }

    // Otherwise straight up, down or sideways, and for choice not through a wall that it was only pressed against.
    way = {};
    double least = Extent::far;
    for (const Point direction : {Point{0, -down_}, Point{-1, 0}, Point{1, 0}, Point{0, down_}}) {
        constexpr double throughWall = 16;
        bool crossesMore = false;
        const auto distance = distanceOut(direction, least, crossesMore);
        if (!distance || *distance * (crossesMore ? throughWall : 1) >= least) continue;
        least = *distance * (crossesMore ? throughWall : 1);
        way = direction * *distance;
    }
    return way;
}

std::optional<double> Mover::distanceOut(Point direction, double most, bool& crossesMore) {
    constexpr int mostSteps = 256;
    double distance = 0;
    for (int step = 0; step < mostSteps && distance < most; ++step) {
        double further = 0;
        obstacles_.forOverlapping(boxAt(now() + direction * distance), left_, [&](const Obstacle&, const Gaps& gaps) {
            double out = Extent::far;
            for (const auto& [normal, width] : gaps)
                if (const double rate = dot(normal, direction); rate > 0) out = std::min(out, -width / rate);
            further = std::max(further, out);
        });
        if (further == 0) return distance;
        crossesMore = step > 0;
        distance += further;
    }
    return std::nullopt;
}

} // namespace limner
