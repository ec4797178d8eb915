#pragma once

#include "style.hpp"

#include <limner/component.hpp>

#include <cmath>
#include <forward_list>
#include <vector>

namespace limner {

/// A component's slot in a scene.
struct SceneSlot {
    Scene* scene;
    std::uint32_t slot;
};

struct Component::Extras {
    std::vector<SceneSlot> otherSlots;
    std::unique_ptr<Label> label;
    std::forward_list<std::any> data; // a list, so that references to its items stay valid
    // Shared with the call in progress, which may replace the function or delete the component.
    std::shared_ptr<std::function<void(Component&)>> mover;
    std::shared_ptr<std::function<void(Component&, Canvas&)>> drawer;
    std::shared_ptr<std::function<void(Component&, const Hit&)>> hitHandler;
    Style style;
    bool steered = false;
};

/// Gives the engine access to a Component's private state.
struct ComponentAccess {
    /// A steered component is a networked player's. It moves once for each input, in Bodies::stepAlone(), and not in
    /// the world's ticks.
    static bool isSteered(const Component& c) { return c.extras_ && c.extras_->steered; }
    static void setSteered(Component& c, bool steered) { c.extras().steered = steered; }

    /// Runs the component's onMove() function, moveAngle() or move(). The call may delete or relocate the component.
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

    /// Whether a tick must do more for the component than move it.
    static bool needsUpkeep(const Component& c) {
        return c.life != 0 || c.solid != Solid::No || c.collide != Collide::No || c.destroyOutside ||
               c.flags_.animated || c.flags_.expired || c.flags_.styled;
    }
    static void setAnimated(Component& c, bool animated = true) { c.flags_.animated = animated; }
    /// Steps a flash, and a sprite's animation, whose onComplete may delete or relocate the component.
    static void animate(Component& c) {
        if (c.flags_.styled && c.extras_->style.flashLeft > 0) restyle(c, [](Style& style) { --style.flashLeft; });
        if (c.flags_.animated) c.stepSprite();
    }
    /// Subtracts a tick from the component's life. Returns false if its life ran out in the previous tick.
    static bool age(Component& c) {
        if (c.life < 0 || (c.life == 0 && c.flags_.expired)) return false;
        c.flags_.expired = c.life == 1;
        if (c.life > 0) --c.life;
        return true;
    }
    /// Records whether the component is inside the world now, and returns whether it has ever been.
    static bool entered(Component& c, bool inside) { return c.flags_.entered = c.flags_.entered || inside; }

    /// Marks this tick's move as a teleport, so that it is not interpolated.
    static void markTeleport(Component& c) {
        c.flags_.jumped = c.flags_.teleported = true;
        c.interpolation_ = {static_cast<float>(drawPosition(c).x), static_cast<float>(drawPosition(c).y),
                            static_cast<float>(c.angle)};
    }

    /// Records this tick's move for interpolation. A move that exceeds the component's speed by `jumpLength` or more
    /// counts as a teleport.
    static void endMotion(Component& c, double jumpLength, bool drawsItself) {
        constexpr float maxRotation = 1; // radians; more is a snap, or a wrap from pi to -pi
        const bool fixed = c.flags_.fixedRequested || c.stayFixed;
        const bool jumped = c.flags_.jumped || fixed != c.flags_.wasFixed;
        c.flags_.wasFixed = fixed;
        Component::Interpolation& state = c.interpolation_;
        const auto x = static_cast<float>(drawPosition(c).x);
        const auto y = static_cast<float>(drawPosition(c).y);
        const auto angle = static_cast<float>(c.angle);
        const bool continuous = !jumped && std::abs(x - state.x) < std::abs(c.speedX) + jumpLength &&
                                std::abs(y - state.y) < std::abs(c.speedY) + std::abs(c.gravitySpeed) + jumpLength;
        const bool turning = continuous && std::abs(angle - state.angle) < maxRotation;
        state = {
            x, y, angle, continuous ? x - state.x : 0, continuous ? y - state.y : 0, turning ? angle - state.angle : 0};
        c.flags_.jumped = false;
        c.flags_.teleported = !continuous;
        c.flags_.fixedRequested = false;
        c.flags_.drewItself = drawsItself;
    }

    /// Adds a change that the engine made after endMotion() to the same tick's move.
    static void extendMotion(Component& c) {
        const auto extend = [](float& at, float& step, double now) {
            step += static_cast<float>(now) - at;
            at = static_cast<float>(now);
        };
        extend(c.interpolation_.x, c.interpolation_.stepX, drawPosition(c).x);
        extend(c.interpolation_.y, c.interpolation_.stepY, drawPosition(c).y);
        extend(c.interpolation_.angle, c.interpolation_.stepAngle, c.angle);
    }

    /// Like extendMotion(), but a teleport stays a teleport.
    static void correctMotion(Component& c) {
        extendMotion(c);
        if (c.flags_.teleported) c.interpolation_.stepX = c.interpolation_.stepY = c.interpolation_.stepAngle = 0;
    }

    /// Whether the component has been moved by more than `length` since endMotion().
    static bool movedSinceEndMotion(const Component& c, double length) {
        return std::abs(static_cast<float>(drawPosition(c).x) - c.interpolation_.x) > length ||
               std::abs(static_cast<float>(drawPosition(c).y) - c.interpolation_.y) > length;
    }

    /// Treats any change since endMotion() as a teleport, so that the next tick does not interpolate it.
    static void acceptJump(Component& c) {
        const Component::Interpolation before = c.interpolation_;
        extendMotion(c);
        if (c.interpolation_.x != before.x || c.interpolation_.y != before.y || c.interpolation_.angle != before.angle)
            c.jumped();
    }

    /// Where the component is drawn: in screen coordinates if it is fixed, and otherwise in the world's.
    static Point drawPosition(const Component& c) { return c.flags_.wasFixed ? Point{c.aX, c.aY} : Point{c.x, c.y}; }
    /// Whether the last tick's move was a teleport.
    static bool teleported(const Component& c) { return c.flags_.teleported; }

    /// How far the last tick moved and rotated the component. Both are zero after a teleport.
    static Point lastMove(const Component& c) { return {c.interpolation_.stepX, c.interpolation_.stepY}; }
    static double lastRotation(const Component& c) { return c.interpolation_.stepAngle; }

    /// Whether the component was fixed on screen in the last tick.
    static bool isFixed(const Component& c) { return c.flags_.wasFixed; }

    /// Whether the component has custom drawing, which the last tick recorded.
    static bool drewItself(const Component& c) { return c.flags_.drewItself; }

    static void setDrewItself(Component& c, bool drew) { c.flags_.drewItself = drew; }

    /// Null unless the component has a flash, a tint, an outline or a shader.
    static const Style* style(const Component& c) { return c.flags_.styled ? &c.extras_->style : nullptr; }
    template <class Change>
    static void restyle(Component& c, Change change) {
        change(c.extras().style);
        c.flags_.styled = !c.extras_->style.isPlain();
    }

    /// Whether a scene, a tween, a group or a Ref refers to the component.
    static bool isHeld(const Component& c) { return c.scene_ || c.links_; }
    /// Clears the destroyed flag. It does not put the component back in its scenes or groups.
    static void revive(Component& c) { c.flags_.destroyed = false; }

    static const Light* asLight(const Component& c) { return c.asLight(); }

    static void copyExtras(const Component& from, Component& to);
};

/// The radius that a Type::Circle is drawn with.
inline double halfLongerSide(const ComponentFields& c) {
    return (c.width > c.height ? c.width : c.height) / 2;
}

/// Component::box(), from the component's own x and y.
Rect localBox(const Component& c);

/// The component's world. If it has none, reports that `caller` needs one and returns null.
World* worldFor(const Component& c, std::string_view caller);

} // namespace limner
