#include "flight.hpp"

using namespace limner;

Flight::Flight(Point worldSize) {
    display.camera.keepWithin({0, 0, worldSize.x, worldSize.y});
}

std::vector<TileKind> Flight::tileKinds() {
    Random random(1);
    std::vector<Color> pixels(std::size_t{16} * tile * 16 * tile);
    for (Color& pixel : pixels) pixel = Color::hsl(random.range(0, 360), 0.5, 0.5);
    const Image sheet(16 * tile, 16 * tile, pixels);
    std::vector<TileKind> kinds;
    kinds.reserve(256);
    for (int i = 0; i < 256; ++i) kinds.emplace_back(sheet.region(i % 16 * tile, i / 16 * tile, tile, tile));
    return kinds;
}

double Flight::fly(const Update& more) {
    constexpr int frames = 60;
    const Update update = [&](double dt) {
        Camera& camera = display.camera;
        const Point wanted = Point{camera.x, camera.y} + speed;
        camera.x = wanted.x;
        camera.y = wanted.y;
        camera.clamp();
        speed = {camera.x == wanted.x ? speed.x : -speed.x, camera.y == wanted.y ? speed.y : -speed.y};
        if (more) more(dt);
    };
    return microseconds([&] {
               for (int frame = 0; frame < frames; ++frame) display.frame(display.deltaTime(), update);
           }) /
           frames;
}

TileFlight::TileFlight(int cells) : Flight(Point{tile, tile} * cells), map(display, {tile, tile}, tileKinds()) {
    fly();
    const double before = heapBytes();
    for (int ty = 0; ty < cells; ++ty)
        for (int tx = 0; tx < cells; ++tx) map.add(display.random.integer(1, 256), tx, ty);
    fly();
    bytes = heapBytes() - before;
}

double TileFlight::flyEditing() {
    return fly([&](double) {
        const auto [tx, ty] = map.cellAt(display.camera.view().center());
        map.add(display.random.integer(1, 256), tx, ty);
    });
}
