#pragma once

#include "art.hpp"
#include "enemy.hpp"

#include <bitset>

namespace explorer {

constexpr int gemCount = 5;
/// Which gems the hero has.
using Gems = std::bitset<gemCount>;

/// An object that is taken out of the map for the hero to touch.
struct Thing : limner::Sprite {
    Thing(limner::TileMap& map, limner::MapObject& object)
        : Sprite(map.take(object)), name(object.name), properties(object.properties) {}

    /// A gem's place among the Gems.
    std::size_t slot() const { return static_cast<std::size_t>(properties.number("slot")); }

    std::string name;
    limner::Properties properties;
};

/// One Tiled map and all that lives in it. It is on the display for as long as this lasts.
struct Area {
    Area(limner::Display& display, const std::string& path, const Art& art, Hero& hero, Gems found);

    limner::TileMap map;
    limner::Group<Enemy> enemies;
    limner::Group<> hearts;
    limner::Group<Thing> gems;
    limner::Group<Thing> doors;   ///< Each leads to the object named `arrival` in the file `map`.
    limner::Group<Thing> talkers; ///< The space round a sign or a villager, with its `text`.
    limner::Group<Thing> shrines;
    limner::Group<limner::Light> lights; ///< Only a map that sets an `ambient` colour has any.

private:
    void addLights(Hero& hero);
};

} // namespace explorer
