#pragma once

#include <limner/component.hpp>

#include <concepts>
#include <cstddef>
#include <optional>

namespace limner {

/// Scenery: components that do not move by themselves, and cost little while out of view. It is `display.fake`. A
/// change to a component in view shows at once, and so does a move::teleport() from anywhere. Out of view, each tick
/// scans 4,096 components for moves, and 512 for other changes.
class StaticLayer {
public:
    int scene = 0;          ///< The static layer's own current scene, whatever the display's is.
    std::int16_t layer = 0; ///< It draws above the tile maps of this layer, and beneath all else in it.
    Ref<> bgComm;           ///< A backdrop, drawn beneath those tile maps.

    /// By default it goes to the named scene that the cameras show, or else to scene 0.
    template <std::derived_from<Component> T>
    void add(T& component, std::optional<int> toScene = {}) {
        addComponent(component, toScene, plainTypeOf<T>());
    }
    void remove(Component& component, std::optional<int> fromScene = {});
    /// How many components the current scene has.
    std::size_t count() const;
    /// Makes the next scan cover every component.
    void refresh();

private:
    friend class World;

    explicit StaticLayer(World& world) : world_(world) {}
    void addComponent(Component& component, std::optional<int> toScene, PlainType plainType);

    int orDefault(std::optional<int> given) const;

    World& world_;
};

} // namespace limner
