#pragma once

#include <limner/component.hpp>

#include <limits>
#include <optional>
#include <string>

/// Limn's helpers for motion. Those that need the canvas or the clock want the component added to a display first.
namespace limner::move {

inline constexpr double unlimited = std::numeric_limits<double>::infinity();

/// Set a lasting speed along, or against, its angle.
void forward(Component& c, double speed);
void backward(Component& c, double speed);
/// Add to, and take from, its angle.
void turnLeft(Component& c, double angle);
void turnRight(Component& c, double angle);
/// Adds to its angle, in degrees, and sets `physics`.
void circle(Component& c, double degrees);
/// Turns it to face a point, as seen from its top-left corner.
void pointTo(Component& c, double x, double y);

/// Jump there: no frame shows it on the way.
void teleport(Component& c, double x, double y);
void setX(Component& c, double x);
void setY(Component& c, double y);
/// Stops it, `offset` in from a side of the canvas and centred on the other axis.
void position(Component& c, Side where, double offset = 0);

/// Keeps all of it on the canvas.
void bound(Component& c);
/// Limits for x and y themselves. One that is left out is open.
struct Bounds {
    std::optional<double> left{}, right{}, top{}, bottom{};
};
void boundTo(Component& c, const Bounds& bounds);

/// Adds to its speeds, and keeps each within plus or minus its maximum.
void accelerate(Component& c, double ax, double ay, double maxX = unlimited, double maxY = unlimited);
/// Brings its speeds towards zero, without crossing it.
void decelerate(Component& c, double dx, double dy);
/// Sets `physics`. If it crashes with `other` and reaches below its top, lands it there as hitBottom() does.
bool hitObject(Component& c, const Component& other);

/// Ease out to a place, and end exactly there with no speed on that axis. A later glide replaces an earlier one.
void glideX(Component& c, double ms, double x);
void glideY(Component& c, double ms, double y);
void glideTo(Component& c, double ms, double x, double y);
/// Throws it, 90 degrees being up. It bounces on `ground`, by default the canvas's bottom, until it rests.
void project(Component& c, double speed, double degrees, double gravity, std::optional<double> ground = {});

/// A copy of its fields, text and data, not yet added.
Component stamp(const Component& c);
/// Hides a stamp.
void clearStamp(Component& c);
/// Draws a point of its colour at its x and y, for this tick.
void dot(const Component& c);

} // namespace limner::move

/// Limn's questions about a component.
namespace limner::state {

/// Between their top-left corners.
double distance(const Component& a, const Component& b);
Rect rect(const Component& c);
/// "x,y"
std::string pos(const Component& c);
double angle(const Component& c);
bool physics(const Component& c);
bool changeAngle(const Component& c);

} // namespace limner::state
