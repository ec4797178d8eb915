#include "component_access.hpp"
#include "hash.hpp"
#include "world_state.hpp"

#include <cmath>
#include <cstring>

namespace limner {

std::uint64_t World::stateHash() const {
    std::uint64_t hash = hashWith(hashWith(frameNo(), static_cast<std::uint32_t>(scene)), random.state());
    const auto add = [&hash](std::initializer_list<double> values) {
        for (const double value : values) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &value, sizeof bits);
            hash = hashWith(hash, std::isnan(value) ? 1 : bits); // processors disagree on a NaN's bits
        }
    };

    for (const Camera* each : state_->cameras) add({each->x, each->y, each->zoom()});
    for (const auto& [id, members] : state_->scenes) {
        for (const Component* c : members.slots()) {
            // Lights only change the picture, so adding one does not break a replay.
            if (!c || (!state_->lights.empty() && ComponentAccess::asLight(*c))) continue;
            hash = hashWith(hashWith(hash, static_cast<std::uint32_t>(id)), (c->physics ? 2 : 0) + (c->hidden ? 1 : 0));
            add({c->x, c->y, c->width, c->height, c->speedX, c->speedY, c->angle, c->gravity, c->gravitySpeed,
                 c->bounce, c->alpha, c->scale});
        }
    }
    return hash;
}

} // namespace limner
