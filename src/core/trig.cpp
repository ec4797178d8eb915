// Only operations that IEEE 754 rounds exactly are used here (+, -, *, /, sqrt, fmod), in a fixed order.

#include <limner/trig.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace limner::trig {
namespace {

constexpr double quarterTurn = pi / 2;

/// The Taylor coefficients 1/first!, -1/(first+2)!, ... Nine reach a double's precision within an eighth of a turn.
constexpr std::array<double, 9> taylor(int first) {
    std::array<double, 9> terms{};
    double factorial = 1;
    for (int i = 0, n = first; i < 9; ++i, n += 2) {
        terms[i] = (i % 2 == 0 ? 1 : -1) / factorial;
        factorial *= (n + 1) * (n + 2);
    }
    return terms;
}

constexpr auto sineTerms = taylor(1);
constexpr auto cosineTerms = taylor(0);
constexpr auto arctangentTerms = [] {
    std::array<double, 12> terms{};
    for (int i = 0; i < 12; ++i) terms[i] = (i % 2 == 0 ? 1.0 : -1.0) / (2 * i + 1);
    return terms;
}();

template <std::size_t N>
double polynomial(const std::array<double, N>& terms, double x) {
    double sum = terms[N - 1];
    for (std::size_t i = N - 1; i-- > 0;) sum = sum * x + terms[i];
    return sum;
}

/// For a tangent from 0 to 1. Halving the angle twice brings it to where the series converges quickly.
double arctangent(double tangent) {
    if (tangent == 1) return pi / 4;
    for (int i = 0; i < 2; ++i) tangent /= 1 + std::sqrt(1 + tangent * tangent);
    return 4 * tangent * polynomial(arctangentTerms, tangent * tangent);
}

} // namespace

Point direction(double angle) {
    if (!(std::abs(angle) < 1e9)) {
        constexpr double nan = std::numeric_limits<double>::quiet_NaN();
        if (!std::isfinite(angle)) return {nan, nan};
        angle = std::fmod(angle, 2 * pi);
    }
    // Subtracting the double nearest to a quarter turn, not the true one, is what makes quarter turns exact.
    // It costs less than the rounding that `angle` already has.
    const auto quarters = static_cast<std::int64_t>(angle * (1 / quarterTurn) + std::copysign(0.5, angle));
    const double rest = angle - static_cast<double>(quarters) * quarterTurn;
    const double s = rest * polynomial(sineTerms, rest * rest);
    const double c = polynomial(cosineTerms, rest * rest);
    const std::array<double, 4> cycle{s, c, 0 - s, 0 - c};
    return {cycle[(quarters + 1) & 3], cycle[quarters & 3]};
}

double sin(double angle) {
    return direction(angle).y;
}

double cos(double angle) {
    return direction(angle).x;
}

double atan2(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    if (across == 0 && up == 0) return 0;
    const double acute = up <= across ? arctangent(up / across) : quarterTurn - arctangent(across / up);
    const double angle = x < 0 ? pi - acute : acute;
    return y < 0 ? -angle : angle;
}

double length(Point vector) {
    return std::sqrt(vector.x * vector.x + vector.y * vector.y);
}

} // namespace limner::trig
