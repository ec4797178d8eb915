#pragma once

#include <cstddef>

namespace limner {

class Scene;
class StaticScene;

/// What a world calls in its Navigation. The calls are virtual so that a game which finds no paths links none of it.
class NavigationHooks {
public:
    virtual ~NavigationHooks() = default;

    /// Sets the speeds of a scene's chasers. Call just before they move.
    virtual void steer(const Scene& scene) = 0;
    /// Call when a slot of the static layer may have changed.
    virtual void checkStatic(const StaticScene& statics, std::size_t slot) = 0;
};

} // namespace limner
