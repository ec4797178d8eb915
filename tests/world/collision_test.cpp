#include "support/common.hpp"

#include <rapidcheck/gtest.h>

#include <array>
#include <cmath>

namespace limner {
namespace {

TEST(Crash, TouchingEdgesCountAndHiddenThingsCrash) {
    Component a(0.2, 10, "red", 0.1, 0);
    Component b(10, 10, "red", 0.1 + 0.2, 10);
    a.hide();
    EXPECT_TRUE(a.crashWith(b));
    b.x += 1e-9;
    EXPECT_FALSE(a.crashWith(b));
}

TEST(Crash, ATurnedBoxCrashesByItsTrueShape) {
    Component bar(100, 4, "red", 0, 48);
    const Component corner(10, 10, "red", 75, 75);
    const Component beside(10, 10, "red", 75, 15);
    EXPECT_FALSE(bar.crashWith(corner));
    bar.angle = trig::pi / 4;
    EXPECT_TRUE(bar.crashWith(corner));
    EXPECT_FALSE(bar.crashWith(beside));
    bar.changeAngle = false;
    EXPECT_FALSE(bar.crashWith(corner));
}

TEST(Crash, ACircleMissesABoxsCorner) {
    Component ball(20, 10, "red", 0, 5);
    const Component box(10, 10, "red", 18, 18);
    ball.enableCircleCollision();
    EXPECT_EQ(ball.radius, 10);
    EXPECT_FALSE(ball.crashWith(box) || box.crashWith(ball) || ball.crashWithCircle(box));
    ball.enableCircleCollision(11.4);
    EXPECT_TRUE(ball.crashWith(box) && box.crashWith(ball) && ball.crashWithCircle(box));
}

TEST(Crash, CrashWithCircleNeedsMoreThanTouching) {
    const Component a(10, 10, "red", 0, 0, Type::Circle);
    Component b(10, 10, "red", 6, 8, Type::Circle);
    EXPECT_TRUE(a.crashWith(b));
    EXPECT_FALSE(a.crashWithCircle(b));
    b.x -= 0.01;
    EXPECT_TRUE(a.crashWithCircle(b));
}

TEST(Crash, NothingCrashesWithADestroyedComponentOrAnInvalidSize) {
    const Component big(100, 100, "red", -50, -50);
    for (const double size : {-5.0, notANumber}) EXPECT_FALSE(big.crashWith(Component(size, 5, "red")));
    EXPECT_FALSE(big.crashWith(Component(5, 5, "red", notANumber)));
    Component coin(5, 5, "gold");
    coin.destroy();
    EXPECT_FALSE(big.crashWith(coin) || coin.crashWith(big));
}

// The reference finds the least distance between outlines, by another method and with the standard trigonometry.

using Outline = std::array<Point, 4>;

/// A circle is its centre, four times.
Outline outlineOf(const Component& c) {
    Outline corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    for (Point& p : corners) {
        const Point half = c.isCircle ? Point{} : Point{p.x * c.width / 2, p.y * c.height / 2};
        p = c.box().center() + Point{half.x * std::cos(c.angle) - half.y * std::sin(c.angle),
                                     half.x * std::sin(c.angle) + half.y * std::cos(c.angle)};
    }
    return corners;
}

double side(Point a, Point b, Point p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

double gapFromCorners(const Outline& from, const Outline& to) {
    double gap = infinity;
    for (int i = 0; i < 4; ++i) {
        const Point p = from[i];
        const Point q = from[(i + 1) % 4];
        bool inside = true;
        for (int j = 0; j < 4; ++j) {
            const Point a = to[j];
            const Point b = to[(j + 1) % 4];
            if (side(a, b, p) * side(a, b, q) < 0 && side(p, q, a) * side(p, q, b) < 0) return 0;
            inside = inside && side(a, b, p) > 0;
            const Point d = b - a;
            const double along = a == b ? 0 : ((p.x - a.x) * d.x + (p.y - a.y) * d.y) / (d.x * d.x + d.y * d.y);
            gap = std::min(gap, trig::length(a + d * std::clamp(along, 0.0, 1.0) - p));
        }
        if (inside) return 0;
    }
    return gap;
}

RC_GTEST_PROP(Crash, IsSymmetricAndAgreesWithTheDistanceBetweenOutlines, (std::uint64_t seed)) {
    Random random(seed);
    const auto any = [&] {
        Component c;
        for (double* field : {&c.x, &c.y, &c.width, &c.height}) *field = random.range(1, 60);
        if (random.chance(0.7)) c.angle = random.range(-7, 7);
        if (random.chance(0.3)) c.enableCircleCollision(random.range(1, 20));
        return c;
    };
    for (int pair = 0; pair < 200; ++pair) {
        const Component a = any();
        const Component b = any();
        const double gap =
            std::min(gapFromCorners(outlineOf(a), outlineOf(b)), gapFromCorners(outlineOf(b), outlineOf(a)));
        RC_ASSERT(a.crashWith(b) == (gap <= a.radius + b.radius));
        RC_ASSERT(a.crashWith(b) == b.crashWith(a));
    }
}

} // namespace
} // namespace limner
