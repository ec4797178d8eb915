#include <limner/scenes.hpp>

#include "world_state.hpp"

#include <limner/report.hpp>

#include <utility>

namespace limner {

void TimeControl::hitStop(double ms) {
    if (std::isnan(ms)) return report("hitStop() did nothing: it was given NaN; expected milliseconds");
    hitStopLeft_ = std::max(hitStopLeft_, ms);
}

void Scenes::add(std::string_view name, SceneOptions options) {
    if (name.empty()) return report("scenes.add() did nothing: a scene needs a name");
    world_.internals().stack.define(name).options = std::make_shared<SceneOptions>(std::move(options));
}

void Scenes::go(std::string_view name, const TransitionOptions& options) {
    WorldState& state = world_.internals();
    auto* scene = state.stack.find("scenes.go()", name);
    if (!scene) return;
    if (state.interface && state.stack.top()) state.interface->closePauseMenus();
    state.stack.request(SceneStack::Change::Go, scene, options);
}

void Scenes::push(std::string_view name, const TransitionOptions& options) {
    SceneStack& stack = world_.internals().stack;
    if (auto* scene = stack.find("scenes.push()", name)) stack.request(SceneStack::Change::Push, scene, options);
}

void Scenes::pop(const TransitionOptions& options) {
    world_.internals().stack.request(SceneStack::Change::Pop, nullptr, options);
}

std::string Scenes::current() const {
    const auto* top = world_.internals().stack.top();
    return top ? top->name : "";
}

std::vector<std::string> Scenes::stack() const {
    const SceneStack& stack = world_.internals().stack;
    std::vector<std::string> names;
    for (std::size_t level = 0; level < stack.size(); ++level)
        if (const auto* scene = stack.at(level)) names.push_back(scene->name);
    return names;
}

bool Scenes::changing() const {
    return world_.internals().stack.isChanging();
}

TimeControl& Scenes::time(std::string_view name) {
    SceneStack& stack = world_.internals().stack;
    auto* scene = stack.find("scenes.time()", name);
    return scene ? scene->time : stack.unknownTime;
}

int Scenes::numberOf(std::string_view name) const {
    const auto* scene = world_.internals().stack.find("scenes.numberOf()", name);
    return scene ? scene->number : 0;
}

} // namespace limner
