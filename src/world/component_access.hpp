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
    std::shared_ptr<std::function<void(Component&, const Hit&)>> hitHandler;
    bool steered = false;
};

/// The engine's side of a Component.
struct ComponentAccess {
    /// A steered component moves with its player's controls, in Bodies::stepAlone(), and not with the ticks.
    static bool isSteered(const Component& c) { return c.extras_ && c.extras_->steered; }
    static void setSteered(Component& c, bool steered) { c.extras().steered = steered; }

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

    static void hit(Component& c, const Hit& what) {
        if (c.extras_ && c.extras_->hitHandler)
            (*std::shared_ptr(c.extras_->hitHandler))(c, what);
        else
            c.hitSolid(what);
    }

    /// Whether a tick has more to do for it than to move it.
    static bool needsUpkeep(const Component& c) {
        return c.life != 0 || c.solid != Solid::No || c.collide != Collide::No || c.destroyOutside ||
               c.marks_.animated || c.marks_.spent;
    }
    static void setAnimated(Component& c) { c.marks_.animated = true; }
    /// That may end or relocate it.
    static void animate(Component& c) {
        if (c.marks_.animated) c.stepSprite();
    }
    /// Counts a tick off its life. False if that ran out in the last one.
    static bool age(Component& c) {
        if (c.life < 0 || (c.life == 0 && c.marks_.spent)) return false;
        c.marks_.spent = c.life == 1;
        if (c.life > 0) --c.life;
        return true;
    }
    /// Whether it has ever been inside the world, given whether it is now.
    static bool entered(Component& c, bool inside) { return c.marks_.entered = c.marks_.entered || inside; }

    /// The drawing's side of a jump.
    static void cutTrail(Component& c) {
        c.marks_.jumped = c.marks_.leapt = true;
        c.trail_ = {static_cast<float>(place(c).x), static_cast<float>(place(c).y), static_cast<float>(c.angle)};
    }

    /// Closes a component's tick. A move that its speeds leave `jumpLength` short of explaining was a jump.
    static void endMotion(Component& c, double jumpLength, bool drawsItself) {
        constexpr float longestTurn = 1; // radians; more than that is a snap, or a wrap from pi to -pi
        const bool fixed = c.marks_.fixedAsked || c.stayFixed;
        const bool jumped = c.marks_.jumped || fixed != c.marks_.fixedShown;
        c.marks_.fixedShown = fixed;
        Component::Trail& trail = c.trail_;
        const auto x = static_cast<float>(place(c).x);
        const auto y = static_cast<float>(place(c).y);
        const auto angle = static_cast<float>(c.angle);
        const bool steady = !jumped && std::abs(x - trail.x) < std::abs(c.speedX) + jumpLength &&
                            std::abs(y - trail.y) < std::abs(c.speedY) + std::abs(c.gravitySpeed) + jumpLength;
        const bool turning = steady && std::abs(angle - trail.angle) < longestTurn;
        trail = {x, y, angle, steady ? x - trail.x : 0, steady ? y - trail.y : 0, turning ? angle - trail.angle : 0};
        c.marks_.jumped = false;
        c.marks_.leapt = !steady;
        c.marks_.fixedAsked = false;
        c.marks_.drewItself = drawsItself;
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

    /// The same, unless that step was a jump, which it stays.
    static void correctMotion(Component& c) {
        extendMotion(c);
        if (c.marks_.leapt) c.trail_.stepX = c.trail_.stepY = c.trail_.stepAngle = 0;
    }

    /// Whether other code than its own move() has taken it further than that since endMotion().
    static bool movedSinceClosing(const Component& c, double length) {
        return std::abs(static_cast<float>(place(c).x) - c.trail_.x) > length ||
               std::abs(static_cast<float>(place(c).y) - c.trail_.y) > length;
    }

    /// Counts any change since endMotion() as a jump, so that the next tick does not show it over again.
    static void acceptJump(Component& c) {
        const Component::Trail before = c.trail_;
        extendMotion(c);
        if (c.trail_.x != before.x || c.trail_.y != before.y || c.trail_.angle != before.angle) c.jumped();
    }

    /// Where it is drawn: on screen if it is fixed, and otherwise in the world.
    static Point place(const Component& c) { return c.marks_.fixedShown ? Point{c.aX, c.aY} : Point{c.x, c.y}; }
    /// Whether it jumped in the last tick.
    static bool leapt(const Component& c) { return c.marks_.leapt; }

    /// How far the last tick moved it, and turned it. A jump counts as nothing.
    static Point step(const Component& c) { return {c.trail_.stepX, c.trail_.stepY}; }
    static double turn(const Component& c) { return c.trail_.stepAngle; }

    /// Whether the last tick left it fixed on screen.
    static bool isFixed(const Component& c) { return c.marks_.fixedShown; }

    /// Whether the last tick recorded its drawing.
    static bool drewItself(const Component& c) { return c.marks_.drewItself; }

    static void setDrewItself(Component& c, bool drew) { c.marks_.drewItself = drew; }

    /// Whether a scene, a tween, a group or a Ref has it.
    static bool isHeld(const Component& c) { return c.scene_ || c.links_; }
    /// Undoes what destroy() does beyond letting go of it.
    static void revive(Component& c) { c.marks_.destroyed = false; }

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
