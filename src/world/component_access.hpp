#pragma once

#include <limner/component.hpp>

#include <cmath>
#include <forward_list>
#include <vector>

namespace limner {

/// A component's place in a scene.
struct Seat {
    Scene* scene;
    std::uint32_t place;
};

struct Component::Extras {
    std::vector<Seat> moreSeats;
    std::unique_ptr<Label> label;
    std::forward_list<std::any> data; // a list, so that references to it last
    // Shared with the call in progress, which may replace the function or end its component.
    std::shared_ptr<std::function<void(Component&)>> mover;
    std::shared_ptr<std::function<void(Component&, Canvas&)>> drawer;
};

/// The engine's side of a Component.
struct ComponentAccess {
    /// Runs whichever motion is the component's own. That may end or relocate it.
    static void move(Component& c) {
        if (c.extras_ && c.extras_->mover)
            (*std::shared_ptr(c.extras_->mover))(c);
        else if (c.angularMovement)
            c.moveAngle();
        else
            c.move();
    }

    static bool hasDrawer(const Component& c) { return c.extras_ && c.extras_->drawer; }

    static void draw(Component& c, Canvas& canvas) {
        if (hasDrawer(c))
            (*std::shared_ptr(c.extras_->drawer))(c, canvas);
        else
            c.update(canvas);
    }

    /// Closes a component's tick. A move that its speeds leave `jumpLength` short of explaining was a jump.
    static void endMotion(Component& c, double jumpLength, bool drawsItself) {
        constexpr float longestTurn = 1; // radians; more than that is a snap, or a wrap from pi to -pi
        const bool fixed = c.fixedAsked_ || c.stayFixed;
        const bool jumped = c.jumped_ || fixed != c.fixedShown_;
        c.fixedShown_ = fixed;
        Component::Trail& trail = c.trail_;
        const auto x = static_cast<float>(place(c).x);
        const auto y = static_cast<float>(place(c).y);
        const auto angle = static_cast<float>(c.angle);
        const bool steady = !jumped && std::abs(x - trail.x) < std::abs(c.speedX) + jumpLength &&
                            std::abs(y - trail.y) < std::abs(c.speedY) + std::abs(c.gravitySpeed) + jumpLength;
        const bool turning = steady && std::abs(angle - trail.angle) < longestTurn;
        trail = {x, y, angle, steady ? x - trail.x : 0, steady ? y - trail.y : 0, turning ? angle - trail.angle : 0};
        c.jumped_ = false;
        c.leapt_ = !steady;
        c.fixedAsked_ = false;
        c.drewItself_ = drawsItself;
    }

    /// Counts a change that the engine made after endMotion() as part of the same step.
    static void extendMotion(Component& c) {
        const auto extend = [](float& at, float& step, double now) {
            step += static_cast<float>(now) - at;
            at = static_cast<float>(now);
        };
        extend(c.trail_.x, c.trail_.stepX, place(c).x);
        extend(c.trail_.y, c.trail_.stepY, place(c).y);
        extend(c.trail_.angle, c.trail_.stepAngle, c.angle);
    }

    /// Counts any change since endMotion() as a jump, so that the next tick does not show it over again.
    static void acceptJump(Component& c) {
        const Component::Trail before = c.trail_;
        extendMotion(c);
        if (c.trail_.x != before.x || c.trail_.y != before.y || c.trail_.angle != before.angle) c.jumped();
    }

    /// Where it is drawn: on screen if it is fixed, and otherwise in the world.
    static Point place(const Component& c) { return c.fixedShown_ ? Point{c.aX, c.aY} : Point{c.x, c.y}; }
    /// Whether it jumped in the last tick.
    static bool leapt(const Component& c) { return c.leapt_; }

    /// How far the last tick moved it, and turned it. A jump counts as nothing.
    static Point step(const Component& c) { return {c.trail_.stepX, c.trail_.stepY}; }
    static double turn(const Component& c) { return c.trail_.stepAngle; }

    /// Whether the last tick left it fixed on screen.
    static bool isFixed(const Component& c) { return c.fixedShown_; }

    /// Whether the last tick recorded its drawing.
    static bool drewItself(const Component& c) { return c.drewItself_; }

    static void copyExtras(const Component& from, Component& to);
};

/// The radius that a Type::Circle is drawn with.
inline double halfLongerSide(const ComponentFields& c) {
    return (c.width > c.height ? c.width : c.height) / 2;
}

/// Component::box(), from the component's own x and y.
Rect localBox(const Component& c);

/// Its world; or null, with a report that `caller` needs one.
World* worldFor(const Component& c, std::string_view caller);

} // namespace limner
