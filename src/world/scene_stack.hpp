#pragma once

#include "game_time.hpp"
#include "recording.hpp"
#include "time_scope.hpp"
#include "transition.hpp"

#include <limner/world.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <vector>

namespace limner {

/// What a scene's last tick left, for its next tick and for the frames in between.
struct SteppedScene {
    const Scene* scene = nullptr; ///< Null before its first tick.
    int id = 0;
    std::size_t processedSlots = 0; ///< How many of its slots that tick processed. Later ones are not drawn yet.
    std::size_t trackedSlots = 0;   ///< How many of its slots `bodies` has seen.
    std::vector<std::size_t> fixedSlots;
};

/// Turns ticks of real time into a scene's ticks. In slow motion it runs one now and then, and frames interpolate over
/// the real ticks in between.
class SceneClock {
public:
    /// How many ticks are due, after one real tick at that rate.
    int advance(double rate) {
        if (rate == 1) {
            *this = {};
            return 1;
        }
        const double ticks = std::max(std::ceil(to_ + rate - 1 - tickEpsilon), 0.0);
        from_ = to_ - ticks;
        to_ = from_ + rate;
        return static_cast<int>(ticks);
    }
    /// The interpolation factor of the scene's last tick, given that of the last real one.
    double progress(double real) const { return std::clamp(from_ + (to_ - from_) * real, 0.0, 1.0); }

private:
    double from_ = 0;
    double to_ = 1;
};

/// The named scenes, and the stack of those that have been entered. Its bottom, the base, is always there: it is what
/// the cameras show, and has no name until the first Scenes::go().
class SceneStack {
public:
    struct Named {
        std::string name;
        int number = 0;
        std::shared_ptr<const SceneOptions> options; ///< Shared with a call in progress, which may replace them.
        TimeControl time;
    };
    enum class Change : std::uint8_t { Go, Push, Pop };
    /// One level of the stack, as a frame shows it.
    struct Shown {
        const SteppedScene& stepped;
        const Recording& recording;
        const SceneClock& clock;
    };

    explicit SceneStack(World& world);
    ~SceneStack();

    Named& define(std::string_view name);
    /// Null, with a report that names `caller`, if there is no such scene.
    Named* find(std::string_view caller, std::string_view name);
    void request(Change change, Named* scene, const TransitionOptions& options);
    /// Drops the waiting changes and the transition.
    void cancelChanges();
    bool hasRequest() const { return !requests_.empty(); }
    bool isChanging() const { return hasRequest() || transition_.isShowing(); }
    /// Drops the scenes' functions. Returns whether there were any.
    bool clearHandlers();

    /// Call at the start of a real tick. Plays the transition, and makes the changes that are due.
    void applyChanges();
    /// Call next. Gives how many ticks the top scene has in this real tick.
    int advanceClocks();
    /// Whether the top scene is stopped until further notice, and not just slow.
    bool isPaused() const;
    /// Whether it stands still as a transition covers it.
    bool isBeingCovered() const { return transition_.isCovering(); }
    /// Call as each of the top scene's ticks begins.
    void beginTick() { ++levels_.back().pace->tick; }
    void drawTransition(Canvas& canvas) const { transition_.draw(canvas, world_.width(), world_.height()); }

    std::size_t size() const { return levels_.size(); }
    /// Null for a base with no name.
    const Named* at(std::size_t level) const { return levels_[level].scene; }
    const Named* top() const { return levels_.back().scene; }
    std::optional<int> topNumber() const { return top() ? std::optional(top()->number) : std::nullopt; }
    const std::shared_ptr<Pace>& pace() const { return levels_.back().pace; }
    Shown shown(std::size_t level) const;
    /// The scene that the cameras show.
    int baseNumber() const;
    bool isCovered(const Scene& scene) const;
    static bool isNamed(int number);
    bool isPushed(int number) const;
    /// For a timer or a tween that starts now.
    TimeScope scopeFor(Component* owner, bool realTime) const;

    TimeControl unknownTime; ///< Stands in for that of a scene which does not exist.

private:
    /// What a scene may change of the view, and gets put back when it is left.
    struct Setting {
        Camera camera;
        std::vector<Camera*> cameras;
        Lighting lighting;
        std::vector<std::int16_t> layersByY;
        std::map<std::int16_t, Effects> layerEffects;
        int staticScene;
        Ref<> backdrop;
        double timeScale;
    };
    struct Level {
        Named* scene = nullptr;
        std::shared_ptr<Pace> pace = std::make_shared<Pace>();
        SceneClock clock{};
        bool isNew = false; // so that it gets its first tick even in a pause
        std::unique_ptr<Setting> before{};
        // While it is covered. The top level's are in the world.
        int number = 0;
        SteppedScene stepped{};
        Recording recording{};
    };
    struct Request {
        Change change;
        Named* scene;
        TransitionOptions options;
    };

    void apply(const Request& request);
    void enter(Named& scene);
    void leaveTop();
    void popLevel();
    void removeContents(int number);
    void restore(const Setting& setting);
    /// Swaps a level's own state with the world's.
    void exchange(Level& level);
    bool followsGame() const { return !top() || !top()->options->realTime; }

    World& world_;
    std::map<std::string, Named, std::less<>> named_;
    std::vector<Level> levels_;
    std::vector<Request> requests_;
    TransitionPlayer transition_;
};

} // namespace limner
