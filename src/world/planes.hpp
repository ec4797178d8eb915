#pragma once

#include <limner/plane.hpp>

#include <algorithm>
#include <vector>

namespace limner {

/// A world's planes, in order of creation. A destroyed plane leaves a hole until the next tick, as in a Scene.
class Planes {
public:
    Planes() = default;
    Planes(const Planes&) = delete;
    Planes& operator=(const Planes&) = delete;
    ~Planes();

    void add(Plane& plane) { planes_.push_back(&plane); }
    void replace(const Plane& old, Plane* with);
    bool has(const Plane* plane) const { return std::find(planes_.begin(), planes_.end(), plane) != planes_.end(); }
    void destroyMadeIn(int scene);
    void tick(int scene);
    std::size_t size() const { return planes_.size(); }
    /// Holes are null.
    const std::vector<Plane*>& all() const { return planes_; }

    /// Calls `visit` for each plane of that type which is part of a scene.
    template <class T, class Visit>
    void forEach(int scene, Visit visit) const {
        for (std::size_t i = 0; i < planes_.size(); ++i)
            if (auto* plane = dynamic_cast<T*>(planes_[i]); plane && isPartOf(*plane, scene)) visit(*plane);
    }

private:
    static bool isPartOf(const Plane& plane, int scene);

    std::vector<Plane*> planes_;
};

} // namespace limner
