#pragma once

#include <limner/geometry.hpp>
#include <limner/ref.hpp>

namespace limner {

/// The part of the world that the canvas shows.
class Camera {
public:
    double x = 0; ///< The view's top-left corner, in the world.
    double y = 0;
    double worldX = 0; ///< The box that clamp() keeps the view in.
    double worldY = 0;
    double worldWidth = 1000;
    double worldHeight = 1000;
    Point followOffset; ///< Added to the target's x and y: to centre on its middle, or to look ahead.

    /// Centres the view on the target's x and y, or with `smooth` closes a tenth of the gap, and then clamps it.
    /// Call it in every tick. It allows for the motion that the target has still to make in that tick.
    void follow(const Component& target, bool smooth = false);
    /// Keeps the view inside the world.
    void clamp();
    /// Makes that box the world, and clamps the view to it.
    void keepWithin(const Rect& world);
    /// Magnifies the view until it is set again: 2 shows things twice as large.
    void setZoom(double factor);
    double zoom() const { return zoom_; }
    /// Offsets the view for 1/24 s, leaving x and y alone.
    void shake(double offsetX, double offsetY);
    /// Turns the view about its centre for 1/24 s.
    void shakeRotation(double angle);

    /// What the canvas shows, shake aside.
    Rect view() const { return {x, y, canvas_.x / zoom_, canvas_.y / zoom_}; }
    Point toWorld(Point screen) const { return transform().inverse()(screen); }
    Point toScreen(Point world) const { return transform()(world); }
    /// From the world to the canvas, `progress` of the way from the tick before the last to the last.
    Transform transform(double progress = 1) const;

private:
    friend class World;

    void aim(Point from, const Component& target);
    /// Ends a tick: follows the target to its final position, and records the step for interpolation unless `snap`.
    void endTick(bool snap);

    Point canvas_;
    double zoom_ = 1;

    Ref<const Component> target_; // for this tick
    bool smooth_ = false;
    Point beforeFollow_;
    Point afterFollow_;

    int shakeLength_ = 1; // in ticks, like the two below
    int shakeLeft_ = 0;
    int shakeAngleLeft_ = 0;
    Point shake_;
    double shakeAngle_ = 0;

    Point lastPosition_;
    double lastZoom_ = 1;
    Point step_;
    double zoomBefore_ = 1;
};

} // namespace limner
