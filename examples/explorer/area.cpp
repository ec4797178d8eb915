#include "area.hpp"

using namespace limner;

namespace explorer {

namespace {

void bob(Component& self) {
    self.y += 0.12 * trig::cos(static_cast<double>(self.world()->frameNo()) / 14);
}

} // namespace

Area::Area(Display& display, const std::string& path, const Art& art, const Hero& hero, Gems found)
    : map(display.loadMap(path)), enemies(display), hearts(display), gems(display), doors(display), talkers(display),
      shrines(display) {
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
}

} // namespace explorer
