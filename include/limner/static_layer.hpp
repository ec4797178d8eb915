#pragma once

#include <limner/component.hpp>

#include <concepts>
#include <cstddef>

namespace limner {

/// Scenery: components that make no motion of their own, and cost little while out of view. Limn calls it `fake`.
///
/// Any change to one in view shows at once, and so does a move::teleport() from anywhere. Other moves from out of view
/// are found by a search that covers 4,096 components in each tick, and other changes by one that covers 512.
class StaticLayer {
public:
    int scene = 0;          ///< Only this one of its own scenes shows and is solid, whatever the display's scene.
    std::int16_t layer = 0; ///< It draws above the tile maps of this layer, and beneath all else in it.
    Ref<> bgComm;           ///< Drawn beneath those tile maps.

    template <std::derived_from<Component> T>
    void add(T& component, int toScene = 0) {
        addComponent(component, toScene, plainTypeOf<T>());
    }
    void remove(Component& component, int fromScene = 0);
    /// How many components the current scene has.
    std::size_t count() const;
    /// Makes the next search cover them all.
    void refresh();

private:
    friend class World;

    explicit StaticLayer(World& world) : world_(world) {}
    void addComponent(Component& component, int toScene, const std::type_info* plainType);

    World& world_;
};

} // namespace limner
