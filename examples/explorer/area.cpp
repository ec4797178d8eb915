#include "area.hpp"

using namespace limner;

namespace explorer {

namespace {

void bob(Component& self) {
    self.y += 0.12 * trig::cos(static_cast<double>(self.world()->frameNo()) / 14);
}

} // namespace

Area::Area(Display& display, const std::string& path, const Art& art, Hero& hero, Gems found)
    : map(display.loadMap(path)), enemies(display), hearts(display), gems(display), doors(display), talkers(display),
      shrines(display), lights(display) {
    for (MapObject* object : map.objects()) {
        if (object->type == "enemy") enemies.spawn(art.enemies, *object, hero);
        if (object->type == "heart") hearts.spawn(12, 12, art.heart, object->x, object->y);
        if (object->type == "gem") gems.spawn(map, *object).onMove(bob);
        if (object->type == "door") doors.spawn(map, *object);
        if (object->type == "talk") talkers.spawn(map, *object);
        if (object->type == "shrine") shrines.spawn(map, *object);
    }
    for (Thing& gem : gems)
        if (found.test(gem.slot())) gem.destroy();
    if (map.properties.has("ambient")) addLights(hero);
}

void Area::addLights(Hero& hero) {
    Light& lantern = lights.spawn(hero, 130, "#ffe9c4");
    lantern.alpha = 1.6F;
    lantern.softness = 4;
    for (Thing& gem : gems) lights.spawn(gem, 40).shadows = false;

    // The tileset says which tiles glow: torches and braziers with a flame, and crystals without.
    for (const Tile& tile : map.tiles()) {
        const Properties& kind = map.kind(tile.tid).properties;
        if (!kind.has("glow")) continue;
        Light& light = lights.spawn(tile.center() + Point{0, 3}, kind.number("reach"), kind.color("glow"));
        light.shadows = kind.flag("flame");
        if (!light.shadows) continue;
        light.alpha = 1.8F;
        light.flicker = 0.3;
    }
}

} // namespace explorer
