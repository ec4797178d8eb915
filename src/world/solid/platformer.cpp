#include "component_access.hpp"
#include "saturated.hpp"
#include "world_state.hpp"

#include <limner/move.hpp>

#include <algorithm>

namespace limner::move {
namespace {

/// The speed that rises so high. A tick adds gravity before it moves, which costs half a tick's rise.
double speedToRise(double height, double gravity) {
    return gravity / 2 + std::sqrt(gravity * gravity / 4 + 2 * gravity * limited(height, 0, 1e9));
}

void runTowards(Component& c, double run, const PlatformerOptions& options, double accelerationTicks) {
    const double speed = limited(options.speed, 0, 1e9);
    const double wanted = std::isnan(run) ? 0 : std::clamp(run, -1.0, 1.0) * speed;
    const double control = c.onGround() ? 1 : limited(options.airControl, 0, 1e9);
    const double step = accelerationTicks > 0 ? speed / accelerationTicks * control : control > 0 ? unlimited : 0;
    c.speedX = std::clamp(wanted, c.speedX - step, c.speedX + step);
}

} // namespace

bool platformer(Component& c, double run, bool jump, const PlatformerOptions& options) {
    const World* world = worldFor(c, "move::platformer()");
    if (!world) return false;
    c.physics = true;
    if (c.gravity == 0) c.gravity = 0.5;
    if (c.collide == Collide::No) c.collide = Collide::Slide;
    WorldState& state = world->internals();
    runTowards(c, run, options, state.ticksIn(options.accelerationMs));

    // Each count includes the tick that sets it.
    Body::Jumping& jumping = state.bodies.bodyOf(c).jumping;
    const auto ticks = [&](double ms) { return 1 + static_cast<unsigned>(std::min(state.ticksIn(ms) + 1e-6, 1000.0)); };
    if (jumping.coyote > 0) --jumping.coyote;
    if (jumping.buffer > 0) --jumping.buffer;
    if (c.onGround()) {
        jumping.coyote = ticks(options.coyoteMs);
        jumping.airJumps = 0;
    }
    const bool pressed = jump && !jumping.held;
    jumping.held = jump;
    if (pressed) jumping.buffer = ticks(options.bufferMs);

    const double down = c.gravity < 0 ? -1 : 1;
    const double gravity = std::abs(c.gravity);
    double fall = c.gravitySpeed * down;
    // A spring may have thrown it since the last tick. Letting go of the button does not cut that short.
    const double jumpSpeed = speedToRise(options.jumpHeight, gravity);
    if (fall >= 0 || fall < -jumpSpeed) jumping.rising = false;

    const bool fromGround = jumping.buffer > 0 && jumping.coyote > 0;
    const bool jumps = fromGround || (pressed && jumping.airJumps < std::min(options.airJumps, 15));
    if (jumps) {
        if (!fromGround) ++jumping.airJumps;
        jumping.buffer = jumping.coyote = 0;
        jumping.rising = fall >= -jumpSpeed;
        fall = std::min(fall, -jumpSpeed);
    }
    if (jumping.rising && !jump) {
        // It goes on to the least height. Once past that it rises a little more, so that the arc stays round.
        const double risen = options.jumpHeight - (fall * fall + fall * gravity) / (2 * gravity);
        fall =
            std::max(fall, -speedToRise(std::max(options.minJumpHeight - risen, options.minJumpHeight / 4), gravity));
        jumping.rising = false;
    }
    c.gravitySpeed = std::min(fall, limited(options.maxFallSpeed, 0, unlimited) - gravity) * down;
    return jumps;
}

} // namespace limner::move
