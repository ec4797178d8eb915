#include <limner/world.hpp>

#include "cameras.hpp"
#include "members.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner {
namespace {

int limited(const char* what, int value, int most) {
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

void WorldState::add(Component& c, int scene, PlainType plainType) {
    plainTypes.add(plainType);
    scenes.try_emplace(scene, world).first->second.add(c);
    lights.add(c);
}

double WorldState::ticksIn(double ms) const {
    if (std::isnan(ms)) report("a timer, tween or glide was given a time of NaN; expected milliseconds. Using 0");
    return ms > 0 ? ms * tickRate / 1000 : 0;
}

World::World(const WorldOptions& options) : random(options.seed), state_(std::make_unique<WorldState>(*this)) {
    scale(options.width, options.height);
    state_->tickRate = limited("the tick rate", options.tickRate, 1000);
    CameraAccess::attach(camera, *this);
}

World::~World() {
    // Release these while the world is still valid, since their destructors may use it.
    while (state_->timers.clear() || state_->tweens.clear() || clearFadeHandlers(*this) ||
           !std::exchange(state_->spawned, {}).empty()) {
    }
    for (const std::weak_ptr<Members>& group : state_->groups)
        if (const auto members = group.lock()) members->world = nullptr;
}

void World::addComponent(Component& component, int toScene, PlainType plainType) {
    state_->add(component, toScene, plainType);
}

std::unique_ptr<GroupBase>& World::groupOf(const std::type_info& type) {
    for (auto& [known, group] : state_->spawned)
        if (*known == type) return group;
    return state_->spawned.emplace_back(&type, nullptr).second;
}

std::optional<Hit> World::rayCast(Point from, Point to, const Component* ignoring) const {
    return state_->bodies.rayCast(from, to, ignoring);
}

bool World::isSolid(const Rect& box, const Component* ignoring) const {
    return state_->bodies.isSolid(box, ignoring);
}

void World::sortByY(std::int16_t layer, bool sorted) {
    std::erase(state_->layersByY, layer);
    if (sorted) state_->layersByY.push_back(layer);
}

Effects& World::layerEffects(std::int16_t layer) {
    return state_->layerEffects[layer];
}

void World::remove(Component& component, int fromScene) {
    if (const auto found = state_->scenes.find(fromScene); found != state_->scenes.end())
        found->second.remove(component);
}

void World::forEach(const std::function<void(Component&)>& visit) {
    const Scene* current = state_->find(scene);
    if (!current || !visit) return;
    const InProgress visiting(state_->visiting);
    for (std::size_t slot = 0, end = current->slots().size(); slot < end; ++slot)
        if (Component* c = current->slots()[slot]) visit(*c);
}

std::size_t World::count() const {
    const Scene* current = state_->find(scene);
    return current ? current->count() : 0;
}

TimerId World::after(double ms, std::function<void()> action) {
    return state_->timers.add(state_->ticksIn(ms), false, std::move(action));
}

TimerId World::every(double ms, std::function<void()> action) {
    return state_->timers.add(state_->ticksIn(ms), true, std::move(action));
}

TimerId World::addTimer(Component& owner, double ms, bool repeats, std::function<void(Component&)> action) {
    return state_->timers.add(state_->ticksIn(ms), repeats, Timers::Owned{owner, std::move(action)});
}

void World::cancel(TimerId timer) {
    state_->timers.cancel(timer);
}

template <class Number>
void World::addTween(Component& component, Number ComponentFields::* field, bool subclassField, double ms, double to,
                     TweenOptions options) {
    state_->tweens.start(component, field, subclassField ? &typeid(component) : nullptr, state_->ticksIn(ms), to,
                         std::move(options));
}

template void World::addTween(Component&, double ComponentFields::*, bool, double, double, TweenOptions);
template void World::addTween(Component&, float ComponentFields::*, bool, double, double, TweenOptions);

void World::cancelTweens(Component& component) {
    Tweens::cancelAll(component);
}

std::optional<Point> World::press() const {
    return mouse.down ? std::optional(Point{mouse.x, mouse.y}) : std::nullopt;
}

void World::post(const InputEvent& input) {
    state_->input.post(input);
}

int World::width() const {
    return state_->width;
}

int World::height() const {
    return state_->height;
}

void World::scale(int newWidth, int newHeight) {
    state_->width = limited("the canvas's width", newWidth, maxSide);
    state_->height = limited("the canvas's height", newHeight, maxSide);
    for (Camera* each : state_->cameras) CameraAccess::attach(*each, *this);
}

double World::deltaTime() const {
    return 1.0 / state_->tickRate;
}

std::uint64_t World::frameNo() const {
    return state_->frameNo;
}

} // namespace limner
