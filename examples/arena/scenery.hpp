#pragma once

#include "view.hpp"

namespace arena {

/// The walls from the rules, with pictures for them and for the floor.
class Scenery {
public:
    explicit Scenery(World& world);

    const std::vector<Component>& walls() const { return walls_; }

private:
    void scatterStars();
    void layFloor();
    void decorateWalls();
    Component& add(const Rect& box, const Image& image, Color tint = Color::white());

    World& world_;
    std::vector<Component> walls_ = buildWalls(world_);
    std::vector<Component> pieces_;
    Image props_{"props.png"};
};

} // namespace arena
