#include "solid/decomposition.hpp"
#include "support/common.hpp"

#include <rapidcheck.h>

namespace limner {
namespace {

double areaOf(std::span<const Point> corners) {
    double twice = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point next = corners[(i + 1) % corners.size()];
        twice += corners[i].x * next.y - corners[i].y * next.x;
    }
    return std::abs(twice) / 2;
}

/// A ragged star, or a comb whose sides are all upright or level.
std::vector<Point> raggedOutline(Random& random, int count, bool isComb) {
    std::vector<Point> points;
    for (int i = 0; i < count && !isComb; ++i)
        points.push_back(trig::direction(2 * trig::pi * i / count) * random.range(300, 1000));
    for (int i = 0; i < count / 4 && isComb; ++i) {
        const double tip = random.integer(10, 400);
        const double root = random.integer(1, 9);
        points.insert(points.end(), {{tip, 4.0 * i}, {tip, 4.0 * i + 2}, {root, 4.0 * i + 2}, {root, 4.0 * i + 4}});
    }
    if (isComb) points.insert(points.end(), {{0, points.back().y}, {0, 0}});
    return points;
}

TEST(Decomposition, CoversARaggedPolygonWithAFewPiecesForEachCorner) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed, bool isComb) {
        Random random(seed);
        const std::vector<Point> points = raggedOutline(random, random.integer(4, 600), isComb);
        std::vector<ConvexPiece> pieces;
        decompose(points, true, false, pieces, 1'000'000);
        double area = 0;
        for (const ConvexPiece& piece : pieces) area += areaOf(piece.corners);
        RC_ASSERT(std::abs(area / areaOf(points) - 1) < 1e-9);
        RC_ASSERT(pieces.size() <= 2 * points.size() + 1024);
    }));
}

TEST(Decomposition, TakesNineThousandCornersAndAScribble) {
    Random random(1);
    std::vector<ConvexPiece> pieces;
    decompose(raggedOutline(random, 9000, false), true, false, pieces, 1'000'000);
    EXPECT_LE(pieces.size(), 18'000U);

    std::vector<Point> scribble(300);
    for (Point& point : scribble) point = {random.range(0, 100), random.range(0, 100)};
    pieces.clear();
    decompose(scribble, true, false, pieces, 1'000'000);
    EXPECT_GT(pieces.size(), 2000U);
    for (const ConvexPiece& piece : pieces) ASSERT_TRUE((Aabb{0, 0, 100, 100}.contains(piece.box)));
}

} // namespace
} // namespace limner
