#pragma once

#include "attachments.hpp"
#include "crowd.hpp"
#include "devices.hpp"
#include "input_queue.hpp"
#include "interface.hpp"
#include "lights.hpp"
#include "navigation/navigation_hooks.hpp"
#include "plain_types.hpp"
#include "planes.hpp"
#include "pointer_targets.hpp"
#include "scene.hpp"
#include "scene_stack.hpp"
#include "solid/bodies.hpp"
#include "solid/sensors.hpp"
#include "static_scene.hpp"
#include "timers.hpp"
#include "tweens.hpp"

#include <limner/world.hpp>

#include <map>
#include <memory>
#include <typeinfo>
#include <vector>

namespace limner {

class Typesetter;

/// Statistics that a network client gives its world in each tick, for the overlay and replays.
struct NetworkStats {
    std::uint64_t tick = 0; ///< The world's frameNo() when they were taken.
    bool connected = false;
    double ping = 0; ///< In milliseconds, like the next.
    double delay = 0;
    double bytesIn = 0; ///< Totals, like the fields below.
    double bytesOut = 0;
    int corrections = 0;
};

/// A World's private state.
struct WorldState {
    explicit WorldState(World& owner)
        : world(owner), stack(owner), input(owner), pointerTargets(owner), bodies(owner), lights(owner),
          attachments(owner), sensors(owner) {}

    void add(Component& c, int scene, PlainType plainType);
    /// Offers a component that has joined a scene to the parts that keep lists of some.
    void list(Component& c);
    /// Whether a component is in the scene that is ticking, or in the static layer beneath that.
    bool isRunning(Component& c);

    /// Null if nothing was ever added to that scene.
    const Scene* find(int scene) const;
    StaticScene* findStatic(int scene);
    /// The static layer's current scene, unless a pushed scene is running.
    StaticScene* runningStatics();
    /// Gives input to the widgets, or else straight to the game.
    void route(const InputEvent& event);
    TimerId nextTimerId() { return static_cast<TimerId>(++lastTimerId); }
    /// For a tween that starts now. `owner` may be null.
    Tweens::Timing nextTiming(double ms, const TweenOptions& options, Component* owner);
    /// Converts milliseconds to ticks. NaN is reported, and counts as 0.
    double ticksIn(double ms) const;
    /// Call when the game's code may write to any component: in a tick once they have moved, or between two frames.
    void noteWrites() { ++revision; }

    World& world;
    /// For what may outlive the world. It is null from then on.
    std::shared_ptr<World*> self = std::make_shared<World*>(&world);
    int width = 1;
    int height = 1;
    int tickRate = 60;
    std::uint64_t frameNo = 0;
    std::uint64_t sceneTicks = 0; ///< Like frameNo, with the ticks of pushed scenes.
    std::uint64_t realTicks = 0;  ///< How many calls of step() have finished.
    std::uint64_t lastTimerId = 0;
    Typesetter* media = nullptr;   ///< A display's, for measuring text.
    WorkerPool* workers = nullptr; ///< A display's too. Without them, a tick uses only its own thread.
    MotionObserver* observer = nullptr;
    /// While this stays the same, so does what was read from a plain component after it had moved.
    std::uint64_t revision = 1;
    std::uint64_t crowdRevision = 0; ///< What that was when a crowd last moved.

    Epochs epochs;

    std::uint64_t scenesMade = 0;
    std::map<int, Scene> scenes;
    SteppedScene stepped; ///< The top scene of the stack.
    std::map<int, StaticScene> statics;
    std::vector<Camera*> cameras{&world.camera}; ///< In drawing order.
    /// All that addCamera() has made. The removed ones are kept, in the order removed, so that no reference dangles.
    std::vector<std::unique_ptr<Camera>> madeCameras;
    SceneStack stack;
    Devices devices;
    DeviceRequests requests;
    InputTap* tap = nullptr;
    std::shared_ptr<Interface> interface;
    Canvas front; ///< The widgets and the transition, which are drawn over everything.
    InputQueue input;
    PointerTargets pointerTargets;
    Timers timers;
    Tweens tweens;
    Bodies bodies;
    Lights lights;
    Attachments attachments;
    Sensors sensors;
    Planes planes;
    std::unique_ptr<NavigationHooks> navigation; ///< Null until the game first asks for a path.
    std::vector<std::weak_ptr<Members>> groups;
    std::vector<std::pair<const std::type_info*, std::unique_ptr<GroupBase>>> spawned; ///< World::spawn()'s groups.

    int ticking = 0;  ///< How many calls of step() are in progress.
    int visiting = 0; ///< The same for forEach(). Slots are not renumbered meanwhile.
    PlainTypes plainTypes;
    Crowd crowd;
    bool crowdWasLeftAlone = false; ///< Whether the last tick noted no writes after its crowd had moved.
    std::vector<std::int16_t> layersByY;
    std::map<std::int16_t, Effects> layerEffects; ///< None is ever removed, so references to them stay valid.
    std::optional<NetworkStats> network;
};

/// Like World::stateHash(), but the same whenever in a game's life the scene is played.
std::uint64_t hashOfCurrentScene(const World& world);

/// Increments a counter for the lifetime of a scope.
class InProgress {
public:
    explicit InProgress(int& count) : count_(++count) {}
    InProgress(const InProgress&) = delete;
    InProgress& operator=(const InProgress&) = delete;
    ~InProgress() { --count_; }

private:
    int& count_;
};

} // namespace limner
