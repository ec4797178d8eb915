#include "component_access.hpp"
#include "hash.hpp"
#include "world_state.hpp"

#include <cmath>
#include <cstring>

namespace limner {
namespace {

void addNumbers(std::uint64_t& hash, std::initializer_list<double> values) {
    for (const double value : values) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        hash = hashWith(hash, std::isnan(value) ? 1 : bits); // processors disagree on a NaN's bits
    }
}

void addScene(std::uint64_t& hash, const WorldState& state, int id, const Scene& members) {
    for (const Component* c : members.slots()) {
        // Lights only change the picture, so adding one does not break a replay.
        if (!c || (!state.lights.empty() && ComponentAccess::asLight(*c))) continue;
        hash = hashWith(hashWith(hash, static_cast<std::uint32_t>(id)), (c->physics ? 2 : 0) + (c->hidden ? 1 : 0));
        addNumbers(hash, {c->x, c->y, c->width, c->height, c->speedX, c->speedY, c->angle, c->gravity, c->gravitySpeed,
                          c->bounce, c->alpha, c->scale});
    }
}

} // namespace

std::uint64_t World::stateHash() const {
    std::uint64_t hash = hashWith(hashWith(frameNo(), static_cast<std::uint32_t>(scene)), random.state());
    for (const Camera* each : state_->cameras) addNumbers(hash, {each->x, each->y, each->zoom()});
    for (const auto& [id, members] : state_->scenes) addScene(hash, *state_, id, members);
    return hash;
}

std::uint64_t hashOfCurrentScene(const World& world) {
    std::uint64_t hash = world.random.state();
    if (const Scene* scene = world.internals().find(world.scene)) addScene(hash, world.internals(), 0, *scene);
    return hash;
}

} // namespace limner
