#include "scene_stack.hpp"

#include "cameras.hpp"
#include "names.hpp"
#include "saturated.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <utility>

namespace limner {
namespace {

/// Named scenes count down from here, well clear of the numbers that games choose.
constexpr int firstNumber = -(1 << 30);
/// More changes than this at once come from a loop that has no end.
constexpr std::size_t maxRequests = 64;

} // namespace

SceneStack::SceneStack(World& world) : world_(world), levels_(1) {}

SceneStack::~SceneStack() {
    for (const Level& level : levels_) level.pace->ended = true;
}

SceneStack::Named& SceneStack::define(std::string_view name) {
    const int number = firstNumber - static_cast<int>(named_.size());
    return named_.try_emplace(std::string(name), Named{std::string(name), number, {}, {}}).first->second;
}

SceneStack::Named* SceneStack::find(std::string_view caller, std::string_view name) {
    if (const auto found = named_.find(name); found != named_.end()) return &found->second;
    report(std::string(caller) + " knows no scene named " + inQuotes(name) + ": " +
           (named_.empty() ? "call scenes.add() first" : "expected " + listOfNames(named_)));
    return nullptr;
}

bool SceneStack::clearHandlers() {
    bool any = false;
    for (auto& [name, scene] : named_) {
        if (!scene.options->enter && !scene.options->update && !scene.options->leave) continue;
        const auto old = std::exchange(scene.options, std::make_shared<SceneOptions>());
        any = true;
    }
    return any;
}

void SceneStack::request(Change change, Named* scene, const TransitionOptions& options) {
    if (change == Change::Go) requests_.clear(); // it would undo them anyway
    if (requests_.size() == maxRequests) return report("a change of scene was ignored: 64 are waiting already");
    requests_.push_back({change, scene, options});
}

void SceneStack::cancelChanges() {
    requests_.clear();
    transition_ = {};
}

void SceneStack::applyChanges() {
    transition_.advance();
    // Those that enter() and leave() ask for wait for the next tick, so two scenes cannot hang the game between them.
    for (std::size_t left = requests_.size(); left > 0 && !requests_.empty(); --left) {
        const Request next = requests_.front();
        const bool isFirstPicture = world_.internals().sceneTicks == 0;
        transition_.cover(next.options, world_.internals().ticksIn(next.options.ms), isFirstPicture);
        if (!transition_.allowsChange()) return;
        requests_.erase(requests_.begin());
        transition_.uncover();
        apply(next);
        if (levels_.back().isNew) return; // a scene has its first tick before another covers it, or it would not show
    }
}

void SceneStack::apply(const Request& request) {
    if (request.change == Change::Pop) {
        if (levels_.size() == 1) return report("scenes.pop() did nothing: no scene has been pushed");
        leaveTop();
        return popLevel();
    }
    if (request.change == Change::Push) {
        const auto isIt = [&](const Level& level) { return level.scene == request.scene; };
        if (std::any_of(levels_.begin(), levels_.end(), isIt))
            return report("scenes.push() did nothing: " + inQuotes(request.scene->name) + " has been entered already");
        exchange(levels_.back());
        levels_.emplace_back();
        return enter(*request.scene);
    }

    for (leaveTop(); levels_.size() > 1; leaveTop()) popLevel();
    levels_.back() = {};
    world_.time.paused = false;
    world_.time.hitStopLeft_ = 0;
    enter(*request.scene);
}

void SceneStack::enter(Named& scene) {
    WorldState& state = world_.internals();
    state.stepped = {};
    world_.canvas.recording().clear();
    Level& level = levels_.back();
    level.scene = &scene;
    level.isNew = true;
    level.before = std::make_unique<Setting>(Setting{world_.camera, state.cameras, world_.lighting, state.layersByY,
                                                     state.layerEffects, world_.fake.scene, world_.fake.bgComm,
                                                     world_.time.scale});
    world_.scene = scene.number;
    if (levels_.size() == 1) world_.fake.scene = scene.number;
    if (const auto options = scene.options; options->enter) options->enter();
}

void SceneStack::leaveTop() {
    Level& level = levels_.back();
    if (!level.scene) return; // what was made outside any named scene is the game's
    if (const auto options = level.scene->options; options->leave) options->leave();
    level.pace->ended = true;
    level.scene->time = {};
    removeContents(level.scene->number);
    restore(*level.before);
}

void SceneStack::popLevel() {
    levels_.pop_back();
    exchange(levels_.back());
}

void SceneStack::exchange(Level& level) {
    WorldState& state = world_.internals();
    std::swap(level.number, world_.scene);
    std::swap(level.stepped, state.stepped);
    std::swap(level.recording, world_.canvas.recording());
    level.stepped.trackedSlots = 0; // `bodies` lists only the running scene's solids
    state.crowd = {};
}

void SceneStack::removeContents(int number) {
    WorldState& state = world_.internals();
    state.timers.cancelScene(number);
    state.tweens.cancelScene(number);
    state.planes.destroyMadeIn(number);
    if (state.interface) state.interface->leaveScene(number);

    const auto empty = [](Scene& scene) {
        for (Component* c : scene.slots()) {
            if (c) scene.remove(*c);
            if (c && !c->world()) c->destroy();
        }
    };
    if (const auto found = state.scenes.find(number); found != state.scenes.end()) {
        empty(found->second);
        if (state.visiting == 0) found->second.sweep();
    }
    if (StaticScene* statics = state.findStatic(number)) empty(statics->scene);
    state.statics.erase(number);
}

void SceneStack::restore(const Setting& setting) {
    WorldState& state = world_.internals();
    for (Camera* camera : std::vector(state.cameras))
        if (std::count(setting.cameras.begin(), setting.cameras.end(), camera) == 0) world_.removeCamera(*camera);
    world_.camera = setting.camera;
    CameraAccess::attach(world_.camera, world_);
    world_.lighting = setting.lighting;
    state.layersByY = setting.layersByY;
    for (auto& [layer, effects] : state.layerEffects) {
        const auto old = setting.layerEffects.find(layer);
        effects = old == setting.layerEffects.end() ? Effects() : old->second;
    }
    world_.fake.scene = setting.staticScene;
    world_.fake.bgComm = setting.backdrop;
    // The timer that was to end a slow motion has gone with the scene. A pushed one may be where the speed is chosen.
    if (levels_.size() == 1) world_.time.scale = setting.timeScale;
}

bool SceneStack::isPaused() const {
    const auto stops = [](const TimeControl& time) { return time.paused || !(time.scale > 0); };
    return (top() && stops(top()->time)) || (followsGame() && (stops(world_.time) || world_.isPaused()));
}

int SceneStack::advanceClocks() {
    for (Level& covered : std::span(levels_).first(levels_.size() - 1)) {
        covered.pace->rate = 0;
        covered.clock.advance(0);
    }

    Level& level = levels_.back();
    const bool isHeld = isPaused() || transition_.isCovering();
    double rate = isHeld ? 0 : 1;
    bool hitStopped = false;
    for (TimeControl* time : {followsGame() ? &world_.time : nullptr, level.scene ? &level.scene->time : nullptr}) {
        if (!time || isHeld) continue;
        rate = limited(rate * time->scale, 0, TimeControl::maxScale);
        hitStopped = hitStopped || time->hitStopLeft_ > tickEpsilon;
        time->hitStopLeft_ = std::max(time->hitStopLeft_ - 1000 * world_.deltaTime(), 0.0);
    }
    // A sound that has just begun, such as the door's, is still heard as the picture fades.
    level.pace->rate = transition_.isCovering() && !isPaused() ? 1 : rate;
    level.pace->hitStopped = hitStopped;
    if (std::exchange(level.isNew, false)) return level.clock.advance(1);
    return level.clock.advance(hitStopped ? 0 : rate);
}

SceneStack::Shown SceneStack::shown(std::size_t level) const {
    const Level& own = levels_[level];
    if (level + 1 < levels_.size()) return {own.stepped, own.recording, own.clock};
    return {world_.internals().stepped, world_.canvas.recording(), own.clock};
}

int SceneStack::baseNumber() const {
    if (const SteppedScene& base = shown(0).stepped; base.scene) return base.id;
    return levels_.size() > 1 ? levels_.front().number : world_.scene;
}

bool SceneStack::isCovered(const Scene& scene) const {
    return std::any_of(levels_.begin(), levels_.end() - 1, [&](const Level& l) { return l.stepped.scene == &scene; });
}

bool SceneStack::isNamed(int number) {
    return number <= firstNumber;
}

bool SceneStack::isPushed(int number) const {
    return std::any_of(levels_.begin() + 1, levels_.end(), [&](const Level& l) { return l.scene->number == number; });
}

TimeScope SceneStack::scopeFor(Component* owner, bool realTime) const {
    const Scene* own = top() ? world_.internals().find(top()->number) : nullptr;
    const bool isOfAnother = owner && owner->world() == &world_ && !(own && own->has(*owner));
    return {isOfAnother ? std::nullopt : topNumber(), realTime};
}

} // namespace limner
