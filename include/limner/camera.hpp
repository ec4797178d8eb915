#pragma once

#include <limner/color.hpp>
#include <limner/effects.hpp>
#include <limner/geometry.hpp>
#include <limner/ref.hpp>

#include <cstdint>
#include <optional>

namespace limner {

/// The part of the world that the canvas shows.
class Camera {
public:
    double x = 0; ///< The view's top-left corner, in the world.
    double y = 0;
    double worldX = 0; ///< The world's box, which clamp() keeps the view in.
    double worldY = 0;
    double worldWidth = 1000;
    double worldHeight = 1000;
    Point followOffset; ///< Added to the followed target's x and y, to centre on its middle or to look ahead.

    std::optional<Rect> viewport;        ///< The box of the canvas that it draws in. By default, the whole canvas.
    std::int16_t firstLayer = INT16_MIN; ///< It draws the layers from this to lastLayer. By default, all.
    std::int16_t lastLayer = INT16_MAX;
    bool hidden = false; ///< A hidden camera draws nothing.
    /// Fills the viewport first. By default it is the display's background, but an added camera with no viewport has
    /// none.
    std::optional<Color> background;
    Effects effects; ///< For all that it draws.

    /// Centres the view on the target's x and y, and clamps the view to the world. With `smooth`, the view closes a
    /// tenth of the gap instead. Call it in every tick: it allows for the move that the target makes later in that
    /// tick.
    void follow(const Component& target, bool smooth = false);
    /// Keeps the view inside the world.
    void clamp();
    /// Sets the world's box, and clamps the view to it.
    void keepWithin(const Rect& world);
    /// Magnifies the view until it is set again: 2 shows things twice as large.
    void setZoom(double factor);
    double zoom() const { return zoom_; }
    /// Offsets the view for 1/24 s, leaving x and y alone.
    void shake(double offsetX, double offsetY);
    /// Turns the view about its centre for 1/24 s.
    void shakeRotation(double angle);

    /// The box of the world that it shows, without any shake.
    Rect view() const;
    /// The box of the canvas that it draws in: the part of its viewport that is on the canvas, which may be empty.
    Rect screen() const;
    /// Whether it draws a layer.
    bool draws(int layer) const { return !hidden && firstLayer <= layer && layer <= lastLayer; }
    /// Converts a point on the canvas to a point in the world.
    Point toWorld(Point screen) const { return transform().inverse()(screen); }
    /// Converts a point in the world to a point on the canvas.
    Point toScreen(Point world) const { return transform()(world); }
    /// The transform from the world to the canvas. `progress` runs from the previous tick (0) to the latest (1).
    Transform transform(double progress = 1) const;
    /// The colour that a fade and a flash lay over the view, with straight alpha.
    /// For the engine's own use.
    Color fadeColor(double progress = 1) const;

private:
    friend class World;

    /// The size of screen().
    Point size() const;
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
