#include "support/common.hpp"

#include <array>
#include <cmath>

namespace limner {
namespace {

TEST(Trig, AgreesWithTheStandardLibrary) {
    Random random(1);
    for (int i = 0; i < 100000; ++i) {
        const double angle = random.range(-20, 20);
        ASSERT_NEAR(trig::sin(angle), std::sin(angle), 4e-15);
        ASSERT_NEAR(trig::cos(angle), std::cos(angle), 4e-15);
        const Point p{random.range(-9, 9), random.range(-9, 9)};
        ASSERT_NEAR(trig::atan2(p.y, p.x), std::atan2(p.y, p.x), 2e-15);
    }
}

TEST(Trig, QuarterTurnsAreExact) {
    EXPECT_EQ(trig::direction(trig::radians(90)), (Point{0, 1}));
    EXPECT_EQ(trig::direction(trig::pi), (Point{-1, 0}));
    EXPECT_EQ(trig::direction(trig::radians(270)), (Point{0, -1}));
    EXPECT_EQ(trig::atan2(0, -1), trig::pi);
    EXPECT_EQ(trig::atan2(-3, 0), -trig::pi / 2);
    EXPECT_EQ(trig::atan2(0, 0), 0);
}

TEST(Trig, TakesAnyNumber) {
    EXPECT_NEAR(trig::length(trig::direction(1e300)), 1, 1e-12);
    EXPECT_TRUE(std::isnan(trig::sin(infinity)));
    EXPECT_TRUE(std::isnan(trig::atan2(notANumber, 1)));
}

TEST(Random, IsSplitMix64) {
    Random random(0);
    EXPECT_EQ(random.bits(), 0xe220a8397b1dcdaf);
    EXPECT_EQ(random.bits(), 0x6e789e6aa1b965f4);
}

TEST(Random, WholeNumbersIncludeBothEndsEvenly) {
    Random random(5);
    std::array<int, 6> counts{};
    for (int i = 0; i < 60000; ++i) ++counts.at(random.integer(6, 1) - 1);
    for (const int count : counts) EXPECT_NEAR(count, 10000, 400);
    EXPECT_NE(random.integer(std::numeric_limits<int>::min(), std::numeric_limits<int>::max()), 0);
}

TEST(Transform, ComposesInnerFirstAndInverts) {
    const Transform t = Transform::translation({10, 0}) * Transform::rotation(trig::pi / 2) * Transform::scaling(2, 4);
    EXPECT_EQ(t({1, 1}), (Point{6, 2}));
    EXPECT_EQ(t.inverse()({6, 2}), (Point{1, 1}));
}

} // namespace
} // namespace limner
