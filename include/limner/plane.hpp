#pragma once

#include <cstdint>
#include <optional>

namespace limner {

class World;

/// Many things that a world keeps and draws as one: a TileMap or a ParticleSystem. The game owns it, and it shows
/// for as long as it lasts.
class Plane {
public:
    /// It draws just beneath the canvas's drawing and the components of this layer, and above earlier ones of its
    /// kind there.
    std::int16_t layer = 0;
    bool hidden = false;
    float alpha = 1;
    std::optional<int> onlyIn; ///< The one scene that it is part of. Without one, it is part of all.

    Plane(const Plane&) = delete;
    Plane& operator=(const Plane&) = delete;
    virtual ~Plane();

    /// Takes it out of its world for good, as if it had ended.
    void destroy();

    /// Null once it is destroyed, or that has ended.
    World* world() const { return world_; }

protected:
    Plane() = default;
    explicit Plane(World& world);
    Plane(Plane&& other) noexcept;
    Plane& operator=(Plane&& other) noexcept;

private:
    friend class Planes;

    /// Its work in each tick of its scene, after the components have moved.
    virtual void tick() {}

    World* world_ = nullptr;
};

} // namespace limner
