#pragma once

#include <limner/component.hpp>

#include <limits>
#include <optional>
#include <string>

/// Limn's helpers for motion. Those that need the canvas or the clock want the component added to a display first.
namespace limner::move {

/// Infinity, for a maximum of accelerate().
inline constexpr double unlimited = std::numeric_limits<double>::infinity();

/// Sets its speeds to move along its angle.
void forward(Component& c, double speed);
/// Sets its speeds to move against its angle.
void backward(Component& c, double speed);
/// Adds to its angle, in radians.
void turnLeft(Component& c, double angle);
/// Subtracts from its angle, in radians.
void turnRight(Component& c, double angle);
/// Adds to its angle, in degrees, and sets `physics`.
void circle(Component& c, double degrees);
/// Rotates it to face a point, as seen from its top-left corner.
void pointTo(Component& c, double x, double y);

/// Moves it at once, with no interpolation and through any solid.
void teleport(Component& c, double x, double y);
/// Teleports it along one axis.
void setX(Component& c, double x);
void setY(Component& c, double y);
/// Stops it, and puts it `offset` in from a side of the canvas, centred on the other axis.
void position(Component& c, Side where, double offset = 0);

/// Keeps all of it on the canvas.
void bound(Component& c);
/// Limits for a component's x and y, for boundTo(). Any may be left out.
struct Bounds {
    std::optional<double> left{}, right{}, top{}, bottom{};
};
/// Keeps its x and y within limits.
void boundTo(Component& c, const Bounds& bounds);

/// Adds to its speeds, and keeps each within plus or minus its maximum.
void accelerate(Component& c, double ax, double ay, double maxX = unlimited, double maxY = unlimited);
/// Brings its speeds towards zero, without crossing it.
void decelerate(Component& c, double dx, double dy);
/// Sets `physics`. If it overlaps `other` and reaches below the top of `other`, lands it there as hitBottom() does.
bool hitObject(Component& c, const Component& other);

/// How a platformer's hero runs and jumps. Speeds are in pixels a tick, and heights in pixels.
struct PlatformerOptions {
    double speed = 4;
    double accelerationMs = 80; ///< The time to reach that speed on the ground, and to stop.
    double airControl = 0.7;    ///< The share of that acceleration which it has in the air.
    double jumpHeight = 110;    ///< With the button held.
    double minJumpHeight = 30;  ///< With the button tapped.
    double maxFallSpeed = 14;
    double coyoteMs = 100; ///< How long after running off a ledge it can still jump.
    double bufferMs = 100; ///< How long before landing a press still counts.
    int airJumps = 0;      ///< 1 gives a double jump.
};
/// Runs and jumps, if it is called once in each tick. `run` is from -1 to 1, and `jump` is whether the button is down.
/// It sets `physics`, and `gravity` and `collide` if they are unset. Gives true in the tick of a jump.
bool platformer(Component& c, double run, bool jump, const PlatformerOptions& options = {});

/// Eases to a position in `ms`, and ends exactly there with no speed on that axis. A later glide replaces an earlier
/// one.
void glideX(Component& c, double ms, double x);
void glideY(Component& c, double ms, double y);
void glideTo(Component& c, double ms, double x, double y);
/// Throws it at an angle, where 90 degrees is up. It bounces on `ground`, by default the canvas's bottom, until it
/// rests.
void project(Component& c, double speed, double degrees, double gravity, std::optional<double> ground = {});

/// Makes a copy of its fields, text and data, which is not yet on the display.
Component stamp(const Component& c);
/// Hides a stamp.
void clearStamp(Component& c);
/// Draws a point of its colour at its x and y, for this tick.
void dot(const Component& c);

} // namespace limner::move

/// Limn's questions about a component.
namespace limner::state {

/// The distance between their top-left corners.
double distance(const Component& a, const Component& b);
Rect rect(const Component& c);
/// Its position as the text "x,y".
std::string pos(const Component& c);
double angle(const Component& c);
bool physics(const Component& c);
bool changeAngle(const Component& c);

} // namespace limner::state
