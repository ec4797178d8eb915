#pragma once

#include <limner/limner.hpp>

#include <vector>

namespace brawler {

using namespace limner;

constexpr double pull = 0.35; ///< Gravity.

/// A box that fighters push, stack, and knock about.
class Crate : public Component {
public:
    explicit Crate(const MapObject& place);

    void move() override;
    /// `side` is the way that it flies, -1 or 1.
    void knock(double side);
    /// Drops it in again, above where it began.
    void restock();

private:
    double homeX_;
};

/// The level of foundry.ldtk, with its entities made into components.
struct Foundry {
    Foundry(World& world, TileMap level);

    TileMap map;
    Group<Crate> crates;
    Group<> lifts;
    Component lava; ///< It is drawn by the map, and only senses what falls in.
    std::vector<Point> starts;
};

} // namespace brawler
