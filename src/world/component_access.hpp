#pragma once

#include "attachment.hpp"
#include "pointer_targets.hpp"
#include "style.hpp"

#include <limner/component.hpp>

#include <array>
#include <cmath>
#include <forward_list>
#include <vector>

namespace limner {

/// A component's slot in a scene.
struct SceneSlot {
    Scene* scene;
    std::uint32_t slot;
};

/// What moves a component in a multiplayer game.
enum class Driver : std::uint8_t {
    Ticks,
    Snapshots, ///< A client's copy of a shared component. Its speeds say how it moves, and do not move it.
    // The rest are steered: they move once for each of a player's inputs, in Bodies::stepAlone(), and not in ticks.
    Bot,
    Player, ///< It meets the shared solids where its player sees them, so in ticks those neither carry nor push it.
    Shot,   ///< Nothing carries or pushes it in ticks, and its life is counted in inputs.
};

struct Component::Extras {
    std::vector<SceneSlot> otherSlots; // in the order that the scenes were made
    std::unique_ptr<Label> label;
    std::forward_list<std::any> data; // a list, so that references to its items stay valid
    // Shared with the call in progress, which may replace the function or delete the component.
    std::shared_ptr<std::function<void(Component&)>> mover;
    std::shared_ptr<std::function<void(Component&, Canvas&)>> drawer;
    std::shared_ptr<std::function<void(Component&, const Hit&)>> hitHandler;
    std::shared_ptr<const PointerHandlers> pointerHandlers;
    std::shared_ptr<std::function<void(Component&, Component&)>> enterHandler;
    std::shared_ptr<std::function<void(Component&, Component*)>> leaveHandler;
    std::unique_ptr<Attachment> attachment;
    std::optional<Rect> hitBox;
    Style style;
    Driver driver = Driver::Ticks;
    bool sharedScenery = false;
};

/// Gives the engine access to a Component's private state.
struct ComponentAccess {
    static Driver driver(const Component& c) { return c.extras_ ? c.extras_->driver : Driver::Ticks; }
    static void setDriver(Component& c, Driver driver) { c.extras().driver = driver; }
    static bool isSteered(const Component& c) { return driver(c) >= Driver::Bot; }
    /// Whether a room shares it, and it is no player's body or shot.
    static bool isSharedScenery(const Component& c) { return c.extras_ && c.extras_->sharedScenery; }
    static void setSharedScenery(Component& c, bool is) { c.extras().sharedScenery = is; }

    /// Runs the component's onMove() function, moveAngle() or move(). The call may delete or relocate the component.
    static void move(Component& c) {
        if (hasMover(c))
            (*std::shared_ptr(c.extras_->mover))(c);
        else if (c.angularMovement)
            c.moveAngle();
        else
            c.move();
    }

    /// What Component::move() does.
    [[gnu::always_inline]] static void moveBySpeeds(Component& c) {
        if (c.physics) c.gravitySpeed += c.gravity;
        c.x += c.speedX;
        c.y += c.physics ? c.speedY + c.gravitySpeed : c.speedY;
    }

    static bool hasExtras(const Component& c) { return c.extras_ != nullptr; }
    static bool hasMover(const Component& c) { return c.extras_ && c.extras_->mover; }
    static bool hasDrawer(const Component& c) { return c.extras_ && c.extras_->drawer; }

    static bool hasPointerHandlers(const Component& c) { return c.extras_ && c.extras_->pointerHandlers; }
    static std::shared_ptr<const PointerHandlers>& pointerHandlers(Component& c) { return c.extras().pointerHandlers; }

    static bool isSensor(const Component& c) {
        return c.extras_ && (c.extras_->enterHandler || c.extras_->leaveHandler);
    }
    static void enter(Component& sensor, Component& other) {
        if (sensor.extras_ && sensor.extras_->enterHandler)
            (*std::shared_ptr(sensor.extras_->enterHandler))(sensor, other);
    }
    static void leave(Component& sensor, Component* other) {
        if (sensor.extras_ && sensor.extras_->leaveHandler)
            (*std::shared_ptr(sensor.extras_->leaveHandler))(sensor, other);
    }

    /// Null unless it has a parent.
    static Attachment* attachment(const Component& c) { return c.extras_ ? c.extras_->attachment.get() : nullptr; }

    /// Whether it has a hit box or a pivot.
    static bool isShaped(const Component& c) { return c.flags_.shaped; }
    /// Null unless one was set.
    static const Rect* hitBox(const Component& c) {
        return c.flags_.shaped && c.extras_->hitBox ? &*c.extras_->hitBox : nullptr;
    }
    static void noteReshaped(Component& c);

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
               c.flags_.animated || c.flags_.driven || c.flags_.expired || c.flags_.styled;
    }
    /// Whether a tick only ages and moves it, and then leaves it alone, given that it is not PlainTypes::isScripted().
    [[gnu::always_inline]] static bool isPlain(const Component& c) {
        const Component::Flags flags = c.flags_;
        return (c.life == 0 || c.life > 1) && c.solid == Solid::No && c.collide == Collide::No &&
               !(c.destroyOutside | c.stayFixed) &&
               !(flags.fixedRequested | flags.animated | flags.driven | flags.expired | flags.styled) &&
               !(c.extras_ && (c.extras_->drawer || c.extras_->driver != Driver::Ticks));
    }
    /// A plain component's whole tick. It touches nothing else, so any thread may run it.
    [[gnu::always_inline]] static void tickPlain(Component& c, double jumpLength) {
        if (c.life != 0) --c.life;
        if (c.angularMovement) [[unlikely]]
            c.Component::moveAngle();
        else
            moveBySpeeds(c);
        recordMove(c, {c.x, c.y}, jumpLength, false, false);
    }

    static void setDriven(Component& c, bool driven = true) { c.flags_.driven = driven; }
    static bool isAnimated(const Component& c) { return c.flags_.animated; }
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
        const bool fixed = c.flags_.fixedRequested || c.stayFixed;
        recordMove(c, fixed ? Point{c.aX, c.aY} : Point{c.x, c.y}, jumpLength, fixed, drawsItself);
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

    /// Makes the last tick's move the same as another component's, ending where this one is now.
    static void shareMotion(Component& c, const Component& leader) {
        extendMotion(c);
        c.interpolation_.stepX = leader.interpolation_.stepX;
        c.interpolation_.stepY = leader.interpolation_.stepY;
        c.interpolation_.stepAngle = 0;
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

    /// The same two, as they are stored.
    static std::array<float, 3> lastStep(const Component& c) {
        return {c.interpolation_.stepX, c.interpolation_.stepY, c.interpolation_.stepAngle};
    }

    /// Whether it is neither fixed, nor styled, nor drawn by the game.
    static bool hasUsualDrawing(const Component& c) {
        const Component::Flags flags = c.flags_;
        return !(flags.wasFixed | flags.styled | flags.drewItself);
    }

    /// Whether the component was fixed on screen in the last tick.
    static bool isFixed(const Component& c) { return c.flags_.wasFixed; }

    /// Whether the component has custom drawing, which the last tick recorded.
    static bool drewItself(const Component& c) { return c.flags_.drewItself; }

    static void setDrewItself(Component& c, bool drew) { c.flags_.drewItself = drew; }

    /// Null unless the component has a flash, a tint, an outline, a shader or a pivot.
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

private:
    [[gnu::always_inline]] static void recordMove(Component& c, Point at, double jumpLength, bool fixed,
                                                  bool drawsItself) {
        constexpr float maxRotation = 1; // radians; more is a snap, or a wrap from pi to -pi
        Component::Flags flags = c.flags_;
        const auto x = static_cast<float>(at.x);
        const auto y = static_cast<float>(at.y);
        const auto angle = static_cast<float>(c.angle);
        const float stepX = x - c.interpolation_.x;
        const float stepY = y - c.interpolation_.y;
        const float turn = angle - c.interpolation_.angle;
        const bool continuous = !flags.jumped && fixed == flags.wasFixed &&
                                std::abs(stepX) < std::abs(c.speedX) + jumpLength &&
                                std::abs(stepY) < std::abs(c.speedY) + std::abs(c.gravitySpeed) + jumpLength;
        if (continuous) [[likely]]
            c.interpolation_ = {x, y, angle, stepX, stepY, std::abs(turn) < maxRotation ? turn : 0};
        else
            c.interpolation_ = {x, y, angle};
        flags.wasFixed = fixed;
        flags.jumped = flags.fixedRequested = false;
        flags.teleported = !continuous;
        flags.drewItself = drawsItself;
        c.flags_ = flags;
    }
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
