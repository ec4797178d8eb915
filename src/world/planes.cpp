#include "planes.hpp"

#include "world_state.hpp"

#include <limner/particles.hpp>
#include <limner/tile_map.hpp>

#include <algorithm>
#include <utility>

namespace limner {

Plane::Plane(World& world) : world_(&world), madeIn_(world.internals().stack.topNumber()) {
    world.internals().planes.add(*this);
}

Plane::Plane(Plane&& other) noexcept {
    *this = std::move(other);
}

Plane& Plane::operator=(Plane&& other) noexcept {
    if (this == &other) return *this;
    if (world_) world_->internals().planes.replace(*this, nullptr);
    layer = other.layer;
    hidden = other.hidden;
    alpha = other.alpha;
    onlyIn = other.onlyIn;
    madeIn_ = other.madeIn_;
    isInNamedScenes_ = other.isInNamedScenes_;
    world_ = std::exchange(other.world_, nullptr);
    if (world_) world_->internals().planes.replace(other, this);
    return *this;
}

Plane::~Plane() {
    destroy();
}

void Plane::destroy() {
    if (World* home = std::exchange(world_, nullptr)) home->internals().planes.replace(*this, nullptr);
}

Planes::~Planes() {
    for (Plane* plane : planes_)
        if (plane) plane->world_ = nullptr;
}

void Planes::replace(const Plane& old, Plane* with) {
    *std::find(planes_.begin(), planes_.end(), &old) = with;
}

void Planes::destroyMadeIn(int scene) {
    for (Plane* plane : planes_)
        if (plane && plane->madeIn_ == scene && plane->onlyIn.value_or(scene) == scene) plane->destroy();
}

bool Planes::isPartOf(const Plane& plane, int scene) {
    const std::optional<int> own = plane.onlyIn ? plane.onlyIn : plane.madeIn_;
    const bool isTheGames = !own || (own == 0 && plane.isInNamedScenes_ && SceneStack::isNamed(scene));
    return isTheGames ? !plane.world_->internals().stack.isPushed(scene) : own == scene;
}

void Planes::tick(int scene) {
    forEach<Plane>(scene, [](Plane& plane) {
        if (typeid(plane) != typeid(TileMap) && typeid(plane) != typeid(ParticleSystem))
            plane.world_->internals().noteWrites(); // a subclass may override a part of the tick
        plane.tick();
    });
    std::erase(planes_, nullptr);
}

} // namespace limner
