#pragma once

#include <limner/geometry.hpp>

/// Trigonometry that gives the same bits on every compiler and system, which <cmath> does not promise.
/// A game that must replay exactly uses these in its logic.
namespace limner::trig {

inline constexpr double pi = 3.141592653589793; // NOLINT(modernize-use-std-numbers): spares games a header

constexpr double radians(double degrees) {
    return degrees / 180 * pi;
}

/// The unit vector (cos, sin). Exact at quarter turns.
Point direction(double angle);
double sin(double angle);
double cos(double angle);
/// The angle of the vector (x, y), from -pi to pi.
double atan2(double y, double x);
double length(Point vector);

} // namespace limner::trig
