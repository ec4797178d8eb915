#pragma once

#include <limner/color.hpp>
#include <limner/effects.hpp>
#include <limner/geometry.hpp>
#include <limner/ref.hpp>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

namespace limner {

class GroupBase;

/// How Camera::frame() fits its components into the view.
struct FrameOptions {
    double margin = 32; ///< The room to leave round them, in the world's pixels.
    double minZoom = 0.25;
    double maxZoom = 1;
    bool smooth = false; ///< Closes a tenth of the gap in each tick, in both position and size.
};

/// A view of the world, drawn on the canvas or in a box of it.
class Camera {
public:
    double x = 0; ///< The view's top-left corner, in the world.
    double y = 0;
    double worldX = 0; ///< The world's box, which clamp() keeps the view in.
    double worldY = 0;
    double worldWidth = 1000;
    double worldHeight = 1000;
    Point followOffset; ///< Added to the followed target's x and y, to centre on its middle.
    Point deadZone;     ///< The size of a box at the view's centre, in which the followed target moves freely.
    Point lookAhead;    ///< How far the view leads the followed target, on each axis, in the direction that it moves.

    std::optional<Rect> viewport;        ///< The box of the canvas that it draws in. By default, the whole canvas.
    std::int16_t firstLayer = INT16_MIN; ///< It draws the layers from this to lastLayer. By default, all.
    std::int16_t lastLayer = INT16_MAX;
    bool hidden = false; ///< A hidden camera draws nothing.
    /// Fills the viewport first. By default it is the display's background, but an added camera with no viewport has
    /// none.
    std::optional<Color> background;
    /// Whether lights and darkness affect it. By default they do if it has a background, so a HUD is left alone.
    std::optional<bool> lit;
    Effects effects; ///< For all that it draws.

    /// Centres the view on the target's x and y, and clamps the view to the world. With `smooth`, the view closes a
    /// tenth of the gap instead. Call it in every tick: it allows for the move that the target makes later in that
    /// tick.
    void follow(const Component& target, bool smooth = false);
    /// Moves and zooms the view to show all of a group or a list, and clamps it to the world. Call it in every tick,
    /// in place of follow().
    ///
    ///     display.camera.frame({hero, rival}, {.margin = 50});
    void frame(const GroupBase& group, const FrameOptions& options = {});
    void frame(std::span<const Ref<Component>> components, const FrameOptions& options = {});
    void frame(std::initializer_list<Ref<Component>> components, const FrameOptions& options = {}) {
        frame(std::span(components.begin(), components.size()), options);
    }
    /// Centres the view on a point of the world.
    void centerOn(Point point);
    /// Keeps the view inside the world.
    void clamp();
    /// Sets the world's box, and clamps the view to it.
    void keepWithin(const Rect& world);

    /// Magnifies the view until it is set again: 2 shows things twice as large. The top-left corner stays in place.
    void setZoom(double factor);
    double zoom() const { return zoom_; }
    /// Sets the zoom, and keeps a point of the world where it is on screen. By default that is the view's centre.
    void zoomTo(double factor, std::optional<Point> about = {});

    /// Offsets the view for 1/24 s, leaving x and y alone.
    void shake(double offsetX, double offsetY);
    /// Turns the view about its centre for 1/24 s.
    void shakeRotation(double angle);
    /// Shakes the view by up to `distance` pixels and `angle` radians, dying away over `ms`. It does not replace a
    /// stronger shake.
    void shakeFor(double ms, double distance, double angle = 0);

    /// Covers the view with a colour over `ms`, until the next fade. `onDone` is called just before the first `update`
    /// after that time, unless another fade has replaced this one.
    void fade(Color color = Color(), double ms = 500, std::function<void()> onDone = {});
    /// Uncovers the view over `ms`. If it is not covered, it starts from black.
    void fadeIn(double ms = 500, std::function<void()> onDone = {});
    /// Covers the view with a colour at once, and uncovers it over `ms`.
    void flash(Color color = Color::white(), double ms = 200);

    /// The box of the world that it shows, without any shake.
    Rect view() const;
    /// The box of the canvas that it draws in: the part of its viewport that is on the canvas, which may be empty.
    Rect screen() const;
    /// Whether it draws at a point of the canvas, such as `mouse.screen`.
    bool covers(Point point) const;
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
    friend struct CameraAccess;

    static constexpr double leastZoom = 1e-6;
    static constexpr double mostZoom = 1e6;

    struct Pose {
        Point corner;
        double zoom = 1;
    };
    /// What follow() or frame() asked for in this tick.
    struct Tracking {
        Ref<const Component> followed;
        std::vector<Ref<const Component>> framed;
        FrameOptions options;
        Pose before; // the call, and after it
        Pose after;
    };
    /// Times are in ticks, here and below.
    struct Shake {
        Point offset; // of shake() and shakeRotation()
        double angle = 0;
        int offsetLeft = 0;
        int angleLeft = 0;
    };
    struct Displacement {
        Point offset;
        double angle = 0;
    };
    struct DecayingShake {
        double distance = 0;
        double angle = 0;
        double length = 0;
        double elapsed = 0;
        Displacement before; // the last tick, and after it
        Displacement after;

        /// The fraction of its strength that is left.
        double envelope() const;
    };
    struct Fade {
        Color from = Color::transparent();
        Color to = Color::transparent();
        double length = 0;
        double elapsed = 0;

        Color colorAt(double progress) const;
    };

    Pose pose() const { return {{x, y}, zoom_}; }
    /// The size of screen().
    Point size() const;
    double ticksIn(double ms) const;

    void startTracking(const FrameOptions& options);
    /// Moves from the pose before follow() or frame() towards where its components are now.
    void track();
    void aimAt(const Component& target);
    void fit();
    /// Moves the look-ahead by the followed target's last move, and returns the change.
    Point advanceLead();

    /// Ends a tick: follows the target to its final position, and records the step for interpolation unless `snap`.
    void endTick(bool snap);
    void recordStep(bool snap, Point leadStep);
    void advanceShakesAndFades();
    Displacement displacement(double progress) const;

    Point canvas_;
    int tickRate_ = 60;
    std::uint64_t age_ = 0;
    double zoom_ = 1;

    Tracking tracking_;
    Point lead_;

    Shake shake_;
    DecayingShake decayingShake_;
    Fade fade_;
    Fade flash_;
    std::function<void()> onFaded_;

    Pose last_; // at the end of the last tick
    Point step_;
    double zoomBefore_ = 1;
};

} // namespace limner
