#include "level.hpp"

#include <array>
#include <cmath>
#include <string_view>

using namespace limner;

namespace {

// H hero   # earth, down to the bottom   = plank   o coin   s slime   ^ spikes   , flowers   F flag
constexpr std::array<std::string_view, 7> plan{
    "                                          ooo                                                           ",
    "             ooo                          ===                                         ooo               ",
    "             ===                       o                                              === ooo           ",
    "       oooo             ooo     o     ===           oo               o               ,                  ",
    "       ====                          ,  s                        o  ===           ^ ######              ",
    "  H ,        ,    s   ,     ,   ^   ########    ,   ^^   s  ,   ===       ,  s  ####             s,  F, ",
    "########################   #########           ###############           #######             ###########",
};
constexpr double planTop = 3.5 * tile;

} // namespace

Ledge::Ledge(const Art& art, const Rect& place, bool isSolid)
    : Component(place.width, place.height, Color(), place.x, place.y), solid(isSolid), art_(&art) {}

void Ledge::update(Canvas& canvas) {
    for (int column = 0; column * tile < width; ++column) {
        const double left = x + column * tile;
        if (!solid) canvas.drawImage(art_->plank, {left, y, tile, height});
        for (int row = 0; solid && row * tile < height; ++row)
            canvas.drawImage(row == 0 ? art_->grass : art_->earth, {left, y + row * tile, tile, tile});
    }
}

Slime::Slime(const Art& art, double left, double floor)
    : Component(42, 30, art.slime[0], left, floor - 30), art_(&art) {
    speedX = -1;
}

void Slime::move() {
    x += speedX;
    if (std::abs(x - aX) > 2 * tile) speedX = -speedX;
    flipX = speedX > 0;
    image = art_->slime[static_cast<int>(x / 14) % 2];
}

void Slime::squash() {
    alive = false;
    stopMove();
    world()->tween(*this, &Component::y, 200, y + height);
    world()->tween(*this, &Component::height, 200, 0, {.onDone = &Component::destroy});
}

Level::Level(World& world, int scene, const Art& art) : width(static_cast<double>(plan[0].size()) * tile) {
    for (std::size_t row = 0; row < plan.size(); ++row) {
        for (std::size_t column = 0; column < plan[row].size(); ++column) {
            const char mark = plan[row][column];
            const double x = static_cast<double>(column) * tile;
            const double y = planTop + static_cast<double>(row) * tile;
            const double floor = y + tile;
            if ((mark == '#' || mark == '=') && column > 0 && plan[row][column - 1] == mark)
                ledges.back().width += tile;
            else if (mark == '#')
                ledges.emplace_back(art, Rect{x, y, tile, world.height() - y}, true);
            else if (mark == '=')
                ledges.emplace_back(art, Rect{x, y, tile, 18}, false);
            else if (mark == 'o')
                coins.emplace_back(24, 24, art.coin, x + 12, y + 12);
            else if (mark == 's')
                slimes.emplace_back(art, x, floor);
            else if (mark == '^')
                spikes.emplace_back(45, 24, art.spikes, x, floor - 24);
            else if (mark == ',')
                flowers.emplace_back(48, 21, art.flowers, x, floor - 21);
            else if (mark == 'F')
                flag = Component(48, 96, art.flag, x, floor - 96);
            else if (mark == 'H')
                start = {x, y};
        }
    }

    for (Component& coin : coins)
        coin.onMove([](Component& self) {
            self.y += 0.2 * trig::cos(static_cast<double>(self.world()->frameNo()) / 15 + self.aX / 70);
        });
    const auto addAll = [&](auto& group) {
        for (auto& each : group) world.add(each, scene);
    };
    addAll(ledges);
    addAll(flowers);
    addAll(spikes);
    addAll(coins);
    addAll(slimes);
    world.add(flag, scene);
}
