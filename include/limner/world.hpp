#pragma once

#include <limner/camera.hpp>
#include <limner/canvas.hpp>
#include <limner/component.hpp>
#include <limner/effects.hpp>
#include <limner/group.hpp>
#include <limner/input.hpp>
#include <limner/light.hpp>
#include <limner/random.hpp>
#include <limner/scenes.hpp>
#include <limner/static_layer.hpp>
#include <limner/time.hpp>
#include <limner/tween.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <typeinfo>
#include <utility>
#include <vector>

namespace limner {

struct WorldState;

struct WorldOptions {
    int width = 480; ///< The canvas's size, from 1 to World::maxSide pixels each way.
    int height = 270;
    int tickRate = 60; ///< Ticks a second, from 1 to 1000.
    std::uint64_t seed = 0;
};

/// The simulation: scenes of components, cameras, input, timers and tweens. It has no clock, window or file, and
/// the same seed and input give the same state, bit for bit. A Display is a World on a screen.
class World {
public:
    static constexpr int maxSide = 16384; ///< The longest side that the canvas may have.
    static constexpr int maxCameras = 16; ///< The most cameras at once, including `camera`.

    int scene = 0;            ///< The number of the current scene. Only that scene moves.
    Scenes scenes{*this};     ///< Scenes by name, in a stack.
    TimeControl time;         ///< The whole game's pause, slow motion and hit-stop.
    bool pauseOnBlur = false; ///< Whether the game pauses while its window or page lacks the focus.
    /// Called in place of `update` in each tick of a pause, and can read the input.
    std::function<void()> whilePaused;
    Camera camera;           ///< The main camera.
    Canvas canvas;           ///< For drawing by hand.
    Effects effects;         ///< For the whole picture, after every camera.
    StaticLayer fake{*this}; ///< The static layer, for scenery.
    Random random;           ///< Seeded random numbers, which a replay repeats.
    Lighting lighting;       ///< The ambient light, and the layers that lights affect.
    Keyboard keys;
    Mouse mouse;
    std::vector<Touch> touches; ///< The fingers that are down.
    std::array<Gamepad, maxGamepads> gamepads;

    explicit World(const WorldOptions& options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    virtual ~World();

    /// Puts a component at the end of a scene, unless it is there already. It may be in several scenes. By default that
    /// is the current scene if it has a name, and otherwise scene 0.
    template <std::derived_from<Component> T>
    void add(T& component, std::optional<int> toScene = {}) {
        addComponent(component, toScene, plainTypeOf<T>());
    }
    /// Takes a component out of one scene. Component::destroy() takes it out of all.
    void remove(Component& component, std::optional<int> fromScene = {});
    /// Visits the current scene in the order added. `visit` may add, move and destroy components freely; those
    /// that it adds are not visited.
    void forEach(const std::function<void(Component&)>& visit);
    /// How many components the current scene has.
    std::size_t count() const;

    /// Draws a layer's components in the order of their bottom edges, for a top-down view.
    void sortByY(std::int16_t layer = 0, bool sorted = true);
    /// The effects of one layer, whose maps, particles, drawing and components are then treated as one picture.
    Effects& layerEffects(std::int16_t layer);

    /// Makes a component in the current scene, which lasts until it is destroyed. Its storage comes from a pool.
    ///
    ///     display.spawn(8, 8, "gold", x, y).life = 30;
    /// In JavaScript, `spawn(...)`: it takes Component's arguments, a class and its arguments, or one that is made.
    template <std::derived_from<Component> T = Component, class... Arguments>
    T& spawn(Arguments&&... arguments) {
        return spawned<T>().spawn(std::forward<Arguments>(arguments)...);
    }
    /// The group of those that spawn<T>() has made.
    /// In JavaScript, `spawned(Class)`.
    template <std::derived_from<Component> T = Component>
    Group<T>& spawned() {
        std::unique_ptr<GroupBase>& group = groupOf(typeid(T));
        if (!group) group = std::make_unique<Group<T>>(*this);
        return static_cast<Group<T>&>(*group);
    }

    /// Adds a camera that draws over the others, in a box of the canvas or else on all of it. It starts with the main
    /// camera's world box.
    Camera& addCamera(std::optional<Rect> viewport = {});
    /// Removes an added camera. Using it afterwards is safe, but a later addCamera() may hand it out again.
    void removeCamera(Camera& added);

    /// Spawns a light that a component carries, or one at a point. Unless `lighting.ambient` is set, a light makes the
    /// rest of its scene dark.
    ///
    ///     display.addLight(hero, 120, "orange");
    /// In JavaScript, `addLight(carrierOrPoint, radius, color)`.
    Light& addLight(Component& carrier, double radius = 120, Color color = Color::white());
    Light& addLight(Point at, double radius = 120, Color color = Color::white());

    /// The box that text would fill if it were drawn at (0, 0), with its padding. Only a display has the fonts for it.
    Rect measureText(std::string_view text, const TextStyle& style = {}) const;
    /// Names an image for markup to show, as `[icon=name]`. It is fitted into a square of the font's size.
    void addIcon(std::string_view name, const Image& image);

    /// The first solid tile or component on the line between two points, other than `ignoring`.
    std::optional<Hit> rayCast(Point from, Point to, const Component* ignoring = nullptr) const {
        return rayCast(from, to, QueryFilter{ignoring});
    }
    std::optional<Hit> rayCast(Point from, Point to, const QueryFilter& filter) const;
    /// The first solid that a box would meet if it moved by so much. One that it overlaps is at distance 0.
    std::optional<Hit> boxCast(const Rect& box, Point by, const QueryFilter& filter = {}) const;
    /// The same for a circle.
    std::optional<Hit> circleCast(Point center, double radius, Point by, const QueryFilter& filter = {}) const;
    /// Whether no solid lies between the centres of two components. They, and one-way platforms, do not count.
    bool canSee(const Component& viewer, const Component& target, CollisionLayers mask = 255) const;

    /// Whether a box overlaps anything solid, other than `ignoring` and one-way platforms. Touching does not count.
    bool isSolid(const Rect& box, const Component* ignoring = nullptr) const {
        return isSolid(box, QueryFilter{ignoring});
    }
    bool isSolid(const Rect& box, const QueryFilter& filter) const;

    /// Calls `action` once, `ms` from now, rounded up to a whole tick. Timers run just before `update`. With an
    /// `owner`, the timer ends when that component does.
    TimerId after(double ms, std::function<void()> action, const TimerOptions& options = {});
    /// Calls `action` every `ms`, at most once a tick.
    TimerId every(double ms, std::function<void()> action, const TimerOptions& options = {});
    /// The same, until `owner` is destroyed. `action` is given the owner.
    template <std::derived_from<Component> T, std::invocable<T&> Action>
    TimerId after(T& owner, double ms, Action action, const TimerOptions& options = {}) {
        return addTimer(owner, ms, false, forOwner<T>(std::move(action)), options);
    }
    template <std::derived_from<Component> T, std::invocable<T&> Action>
    TimerId every(T& owner, double ms, Action action, const TimerOptions& options = {}) {
        return addTimer(owner, ms, true, forOwner<T>(std::move(action)), options);
    }
    /// Stops a timer, or ends a tween where it is.
    void cancel(TimerId timer);

    /// Animates a field, which is a double, a float or a Color and may be a subclass's, to `to` in `ms`. As it starts,
    /// it replaces any tween of that field.
    ///
    ///     display.tween(coin, &Component::alpha, 300, 0);
    /// In JavaScript, `tween(object, { alpha: 0 }, ms, options)`: it takes any numbers and colours, and can be awaited.
    template <std::derived_from<Component> T, std::floating_point Number, class Owner>
    TimerId tween(T& component, Number Owner::* field, double ms, double to, TweenOptions options = {}) {
        return addTween(component, static_cast<Number ComponentFields::*>(static_cast<Number T::*>(field)),
                        !std::same_as<Owner, ComponentFields>, ms, to, std::move(options));
    }
    template <std::derived_from<Component> T, class Owner>
    TimerId tween(T& component, Color Owner::* field, double ms, Color to, TweenOptions options = {}) {
        return addTween(component, static_cast<Color ComponentFields::*>(static_cast<Color T::*>(field)),
                        !std::same_as<Owner, ComponentFields>, ms, to, std::move(options));
    }
    /// Animates anything: in each tick, `set` is given a number on the way between the two.
    ///
    ///     display.tweenValue(1, 2, 300, [&](double zoom) { display.camera.zoomTo(zoom); });
    TimerId tweenValue(double from, double to, double ms, std::function<void(double)> set,
                       const TweenOptions& options = {});
    /// Calls `action` when a tween arrives, and never if it is cancelled or replaced. False if it is not running.
    bool whenDone(TimerId tween, std::function<void()> action = {});
    /// Ends a component's tweens, glides and thrown arc where they are.
    void cancelTweens(Component& component);

    /// Where in the world the mouse or a finger is pressed, if either is.
    std::optional<Point> press() const;
    /// What the player has used last, for showing hints that suit it. On a phone it starts as Touch.
    Device device() const;
    /// Shakes a gamepad for `ms`, with a strength from 0 to 1. A pad that cannot do so ignores it.
    void rumble(int pad, double strength = 1, double ms = 200);
    /// Queues input for the next tick, as a window does.
    void post(const InputEvent& input);

    /// Runs one tick: widgets, changes of scene, input, timers, `update`, each component's motion, tweens, solid
    /// collision, attachments, sensors, particles, cameras, replaced drawing. In a pause it stops after the input, and
    /// in slow motion it often stops before.
    void step(const Update& update = {});
    /// Whether `time.paused`, a menu or `pauseOnBlur` has stopped the game.
    bool isPaused() const;

    int width() const;
    int height() const;
    /// Resizes the canvas.
    void scale(int newWidth, int newHeight);
    /// The length of a tick, in seconds.
    double deltaTime() const;
    /// How many of the game's ticks have finished. It stands still in a pause, and under a pushed scene.
    std::uint64_t frameNo() const;
    /// A hash of the components' motion, the cameras and the random numbers, to tell whether two runs agree. Lights
    /// are left out.
    std::uint64_t stateHash() const;

    /// For the engine's own use.
    WorldState& internals() const { return *state_; }

private:
    void addComponent(Component& component, std::optional<int> toScene, PlainType plainType);
    std::unique_ptr<GroupBase>& groupOf(const std::type_info& type);
    TimerId addTimer(Component& owner, double ms, bool repeats, std::function<void(Component&)> action,
                     const TimerOptions& options);
    template <class Field, class Value>
    TimerId addTween(Component& component, Field ComponentFields::* field, bool subclassField, double ms, Value to,
                     TweenOptions options);

    template <class T, class Action>
    static auto forOwner(Action action) {
        return [action = std::move(action)](Component& owner) mutable {
            if (T* typed = dynamic_cast<T*>(&owner)) std::invoke(action, *typed);
        };
    }

    std::unique_ptr<WorldState> state_;
};

} // namespace limner
