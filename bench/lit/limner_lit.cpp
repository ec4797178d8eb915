// The lit scene of rules.md, as a user of Limner would write it. The lights and the bloom have their default settings.

#include "dungeon.hpp"
#include "limner_screen.hpp"

#include <limner/limner.hpp>

using namespace limner;

namespace {

Color colorOf(std::uint32_t rgb) {
    const auto channel = [rgb](int shift) { return static_cast<std::uint8_t>(rgb >> shift); };
    return {channel(16), channel(8), channel(0)};
}

class Game {
public:
    Game(Display& display, const Contender& flags) : display_(display), dungeon_(flags.seed) {
        for (int layer = 0; layer < Dungeon::layers; ++layer) addLayer(layer);
        map_.show({0, 1, 2});
        map_[Dungeon::wallLayer].solid = Solid::Block;
        map_.parallaxOrigin = Point{Dungeon::width, Dungeon::height} * 0.5;

        std::vector<Image> images;
        images.reserve(Dungeon::spriteKinds);
        for (int kind = 0; kind < Dungeon::spriteKinds; ++kind) images.push_back(cut(Dungeon::spriteArt(kind)));
        for (std::size_t i = 0; i < dungeon_.sprites.size(); ++i)
            sprites_.push_back(&display.spawn(Dungeon::side, Dungeon::side, images[i % images.size()]));

        for (const Dungeon::Lamp& lamp : dungeon_.lamps) {
            lights_.push_back(&display.addLight(Point{}, lamp.radius, colorOf(lamp.color)));
            lights_.back()->shadows = flags.without != "shadows";
        }
        display.lighting.ambient = colorOf(Dungeon::ambient);
        display.camera.effects.bloom = flags.without != "bloom" ? 1 : 0;
    }

    void update() {
        dungeon_.step();
        display_.camera.x = dungeon_.scroll(Dungeon::wallLayer);
        for (std::size_t i = 0; i < sprites_.size(); ++i) place(*sprites_[i], dungeon_.sprites[i]);
        for (std::size_t i = 0; i < lights_.size(); ++i) place(*lights_[i], dungeon_.lamps[i]);
    }

private:
    Image cut(const PixelRect& part) const { return art_.region(part.x, part.y, part.width, part.height); }

    void place(Component& c, const Dungeon::Body& body) const {
        c.x = display_.camera.x + body.x;
        c.y = body.y;
    }

    void addLayer(int layer) {
        const TileId first = 1 + layer * Dungeon::tileKinds;
        for (int kind = 0; kind < Dungeon::tileKinds; ++kind)
            map_.setKind(first + kind, cut(Dungeon::tileArt(layer, kind)));
        TileMap::Rows rows(Dungeon::rows);
        for (const auto& column : dungeon_.cells[layer])
            for (int row = 0; const int kind : column)
                rows[row++].push_back(kind == Dungeon::noTile ? 0 : first + kind);
        map_[map_.addMap(rows)].parallax.x = 1.0 / (1 << (Dungeon::wallLayer - layer));
    }

    Display& display_;
    Dungeon dungeon_;
    Image art_{dungeonPath};
    TileMap map_{display_, {Dungeon::side, Dungeon::side}};
    std::vector<Component*> sprites_;
    std::vector<Light*> lights_;
};

} // namespace

int main(int argc, char** argv) {
    return contend(argc, argv, [](const Contender& contender) {
        LimnerScreen display(contender, Dungeon::width, Dungeon::height);
        Game game(display, contender);
        const Update update = [&](double) { game.update(); };
        contender.playGame([&] { display.step(update); },
                           [&](const std::string& screenshot) { display.show(screenshot, update); });
    });
}
