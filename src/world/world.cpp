#include <limner/world.hpp>

#include "cameras.hpp"
#include "component_access.hpp"
#include "members.hpp"
#include "saturated.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner {
namespace {

int checkedSize(const char* what, int value, int most) {
    const int used = std::clamp(value, 1, most);
    if (used != value)
        report(std::string(what) + " is " + std::to_string(value) + "; expected 1 to " + std::to_string(most) +
               ". Using " + std::to_string(used));
    return used;
}

} // namespace

const Scene* WorldState::find(int scene) const {
    const auto found = scenes.find(scene);
    return found == scenes.end() ? nullptr : &found->second;
}

StaticScene* WorldState::findStatic(int scene) {
    const auto found = statics.find(scene);
    return found == statics.end() ? nullptr : &found->second;
}

StaticScene* WorldState::runningStatics() {
    return stack.size() > 1 ? nullptr : findStatic(world.fake.scene);
}

void WorldState::add(Component& c, int scene, PlainType plainType) {
    plainTypes.add(plainType);
    scenes.try_emplace(scene, world).first->second.add(c);
    bodies.noteAdded(c);
    list(c);
}

void WorldState::list(Component& c) {
    lights.add(c);
    if (!ComponentAccess::hasExtras(c)) return;
    pointerTargets.add(c);
    attachments.add(c);
    sensors.add(c);
}

bool WorldState::isRunning(Component& c) {
    if (stepped.scene && stepped.scene->has(c)) return true;
    const StaticScene* scenery = runningStatics();
    return scenery && scenery->scene.has(c);
}

double WorldState::ticksIn(double ms) const {
    if (std::isnan(ms)) report("a timer, tween or glide was given a time of NaN; expected milliseconds. Using 0");
    return ms > 0 ? ms * tickRate / 1000 : 0;
}

World::World(const WorldOptions& options) : random(options.seed), state_(std::make_unique<WorldState>(*this)) {
    scale(options.width, options.height);
    state_->tickRate = checkedSize("the tick rate", options.tickRate, 1000);
    CameraAccess::attach(camera, *this);
}

World::~World() {
    // Release these while the world is still valid, since their destructors may use it.
    state_->interface.reset();
    while (state_->stack.clearHandlers() || state_->timers.clear() || state_->tweens.clear() ||
           clearFadeHandlers(*this) || !std::exchange(state_->spawned, {}).empty()) {
    }
    for (const std::weak_ptr<Members>& group : state_->groups)
        if (const auto members = group.lock()) members->world = nullptr;
    *state_->self = nullptr;
}

void World::addComponent(Component& component, std::optional<int> toScene, PlainType plainType) {
    state_->add(component, toScene.value_or(state_->stack.top() ? scene : 0), plainType);
}

std::unique_ptr<GroupBase>& World::groupOf(const std::type_info& type) {
    for (auto& [known, group] : state_->spawned)
        if (*known == type) return group;
    return state_->spawned.emplace_back(&type, nullptr).second;
}

void World::sortByY(std::int16_t layer, bool sorted) {
    std::erase(state_->layersByY, layer);
    if (sorted) state_->layersByY.push_back(layer);
}

Effects& World::layerEffects(std::int16_t layer) {
    return state_->layerEffects[layer];
}

void World::remove(Component& component, std::optional<int> fromScene) {
    const auto found = state_->scenes.find(fromScene.value_or(state_->stack.top() ? scene : 0));
    if (found != state_->scenes.end()) found->second.remove(component);
}

void World::forEach(const std::function<void(Component&)>& visit) {
    const Scene* current = state_->find(scene);
    if (!current || !visit) return;
    const InProgress visiting(state_->visiting);
    const auto noteMoved = [&](std::size_t slot) {
        if (state_->epochs.isWatching() && current->slots()[slot]) MemberIndex::noteMoved(*current->slots()[slot]);
    };
    for (std::size_t slot = 0, end = current->slots().size(); slot < end; ++slot) {
        noteMoved(slot);
        if (Component* c = current->slots()[slot]) visit(*c);
        noteMoved(slot);
    }
}

std::size_t World::count() const {
    const Scene* current = state_->find(scene);
    return current ? current->count() : 0;
}

std::optional<Point> World::press() const {
    return mouse.down ? std::optional(Point{mouse.x, mouse.y}) : std::nullopt;
}

Device World::device() const {
    return state_->devices.inUse;
}

void World::rumble(int pad, double strength, double ms) {
    constexpr double longest = 5000; // as in browsers
    if (!isPadIndex(pad)) return report("rumble() did nothing: expected a pad from 0 to 3");
    state_->requests.rumbles[pad] = {limited(strength, 0, 1), limited(ms, 0, longest)};
}

void World::post(const InputEvent& input) {
    if (!InputQueue::isFinite(input))
        return report("an input event was ignored: its position or value is NaN or infinite");
    if (!state_->tap || state_->tap->admit(input)) state_->route(input);
}

void WorldState::route(const InputEvent& event) {
    devices.note(event, requests.textField.has_value());
    if (interface)
        interface->post(event);
    else
        input.post(event);
}

bool World::isPaused() const {
    return time.paused || (pauseOnBlur && !state_->devices.hasFocus) ||
           (state_->interface && state_->interface->pausesGame());
}

int World::width() const {
    return state_->width;
}

int World::height() const {
    return state_->height;
}

void World::scale(int newWidth, int newHeight) {
    state_->width = checkedSize("the canvas's width", newWidth, maxSide);
    state_->height = checkedSize("the canvas's height", newHeight, maxSide);
    for (Camera* each : state_->cameras) CameraAccess::attach(*each, *this);
}

double World::deltaTime() const {
    return 1.0 / state_->tickRate;
}

std::uint64_t World::frameNo() const {
    return state_->frameNo;
}

} // namespace limner
