#include "scenes.hpp"

namespace probe {
namespace {

/// Green tiles, whose neighbours in their sheet are magenta.
TileMap greenField(Display& display) {
    return {
        display, {16, 16}, {Image("sheet.png").region(16, 16, 16, 16)}, TileMap::Rows(99, std::vector<TileId>(99, 1))};
}

} // namespace

int seams(Display& display) {
    const TileMap field = greenField(display);
    display.camera.setZoom(display.option("--percent", 100, 1, 999, "the zoom") / 100.0);
    return display.run([&](double) {
        display.camera.x += 0.173;
        display.camera.y += 0.41;
    });
}

int jitter(Display& display) {
    const TileMap field = greenField(display);
    Component hero(8, 8, Image("sets/quarts@2x 100%.png"), 200, 200);
    hero.speedX = hero.speedY = 37.3 / 60;
    display.add(hero);
    display.camera.setZoom(3);
    return display.run([&](double) { display.camera.follow(hero); });
}

/// On the left, half red over blue. On the right, a turned white disc that lies half on white and half on black.
int blending(Display& display) {
    Component disc(100, 100, Image("disc.png"), 190, 50);
    disc.angle = 0.6;
    display.add(disc);
    return display.run([&](double) {
        display.canvas.fillRect(0, 0, 160, 200, "blue");
        display.canvas.fillRect(0, 0, 160, 200, "rgba(255,0,0,0.5)");
        display.canvas.fillRect(160, 0, 160, 100, "white");
    });
}

/// A bar of 60 by 20, on a canvas that the game's own code turns by a quarter.
int turned(Display& display) {
    Component bar;
    bar.onDraw([](Component&, Canvas& canvas) {
        canvas.translate(160, 100);
        canvas.save();
        canvas.rotate(trig::pi / 2);
        canvas.fillRect(0, 0, 60, 20, "red");
    });
    display.add(bar);
    return display.run();
}

int flips(Display& display) {
    const TileMap map = display.loadMap("mes cartes/été.tmj");
    return display.run();
}

/// Tiles, a sprite and text. L shows a sprite that no frame has drawn yet, while it is held.
int everything(Display& display) {
    const TileMap map = display.loadMap("mes cartes/été.tmj");
    Component sprite(16, 16, Image("disc.png"), 100, 0);
    Tctxt label("Some text", {.font = "30px Arial", .color = "cyan", .y = 50});
    display.add(sprite);
    display.add(label);
    const Image late("late.png");
    return display.run([&](double) {
        if (display.keys[Key::L]) display.canvas.drawImage(late, 200, 0);
    });
}

/// One line in the middle, on a blue box of its measured size.
int text(Display& display) {
    const std::string words = display.option("--text", "Text", "what to write");
    Tctxt label(words, {.font = "24px DejaVu Sans", .color = "red", .x = 10, .y = 80, .background = "blue"});
    display.add(label);
    display.setTitle(words);
    return display.run();
}

/// Asks for each file in every tick. The image fills the top left quarter.
int missing(Display& display) {
    const auto path = [&](const char* kind) { return display.option(kind, "", "a file that will fail"); };
    const std::string image = path("--image");
    const std::string font = path("--font");
    const std::string map = path("--map");
    const std::string sheet = path("--sheet");
    const std::string sound = path("--sound");
    return display.run([&](double) {
        if (!image.empty()) display.canvas.drawImage(Image(image), {0, 0, 160, 100});
        if (!font.empty()) display.canvas.drawText("Text", 0, 150, "white", {.font = Font("30px '" + font + "'")});
        if (!map.empty()) std::ignore = display.loadMap(map);
        if (!sheet.empty()) display.loadSheet(sheet);
        if (!sound.empty()) Sound(sound).play();
        display.setTitle(std::to_string(display.frameNo()));
    });
}

} // namespace probe
