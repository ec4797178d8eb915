#pragma once

#include <cstdint>
#include <optional>

namespace limner {

class World;

/// The base of TileMap and ParticleSystem, which a world keeps and draws as a whole. It shows until it is destroyed, or
/// in C++ until its lifetime ends.
class Plane {
public:
    /// It draws just beneath the hand drawing and the components of this layer, and above older planes of its type.
    std::int16_t layer = 0;
    bool hidden = false;
    float alpha = 1;
    std::optional<int>
        onlyIn; ///< The only scene that it belongs to. By default, the named scene that made it, or else all.

    Plane(const Plane&) = delete;
    Plane& operator=(const Plane&) = delete;
    virtual ~Plane();

    /// Removes it from its world for good.
    void destroy();

    /// Its world, or null once either has been destroyed.
    World* world() const { return world_; }

protected:
    Plane() = default;
    explicit Plane(World& world);
    Plane(Plane&& other) noexcept;
    Plane& operator=(Plane&& other) noexcept;

    /// Makes it the game's, and not the named scene's that made it.
    void outliveScene() { madeIn_.reset(); }
    /// Has it go on through the named scenes too, for as long as `onlyIn` is 0.
    void alsoInNamedScenes() { isInNamedScenes_ = true; }

private:
    friend class Planes;

    /// Its work in each tick of its scene, after the components have moved.
    virtual void tick() {}

    World* world_ = nullptr;
    std::optional<int> madeIn_; // the named scene that ends it by being left
    bool isInNamedScenes_ = false;
};

} // namespace limner
