#include "rounds.hpp"

#include <limner/limner.hpp>

#include <malloc.h>

#include <cmath>
#include <cstdio>
#include <deque>

using namespace limner;

namespace {

constexpr int tile = 32; // so that even the small map fills the view

std::size_t heapBytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

std::vector<TileKind> tileKinds() {
    Random random(1);
    std::vector<Color> pixels(std::size_t{16} * tile * 16 * tile);
    for (Color& pixel : pixels) pixel = Color::hsl(random.range(0, 360), 0.5, 0.5);
    const Image sheet(16 * tile, 16 * tile, pixels);
    std::vector<TileKind> kinds;
    kinds.reserve(256);
    for (int i = 0; i < 256; ++i) kinds.emplace_back(sheet.region(i % 16 * tile, i / 16 * tile, tile, tile));
    return kinds;
}

/// A view that scrolls across a world and bounces off its edges.
struct Flight {
    explicit Flight(double side) { display.camera.keepWithin({0, 0, side, side}); }

    /// Microseconds a frame.
    double fly(const Update& more = {}) {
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

    Display display{{.width = 1280, .height = 720, .headless = true, .seed = 1}};
    Point speed{37.3, 23.1};
};

struct TileFlight : Flight {
    explicit TileFlight(int cells) : Flight(1.0 * cells * tile), map(display, {tile, tile}, tileKinds()) {
        fly();
        const std::size_t before = heapBytes();
        for (int ty = 0; ty < cells; ++ty)
            for (int tx = 0; tx < cells; ++tx) map.add(display.random.integer(1, 256), tx, ty);
        fly();
        bytes = heapBytes() - before;
    }

    /// With a tile in view changed in every tick.
    double flyEditing() {
        return fly([&](double) {
            const auto [tx, ty] = map.cellAt(display.camera.view().center());
            map.add(display.random.integer(1, 256), tx, ty);
        });
    }

    TileMap map;
    std::size_t bytes = 0;
};

/// Scenery strewn so that about 500 pieces are in any view.
struct SceneryFlight : Flight {
    explicit SceneryFlight(int count) : Flight(std::sqrt(count / 500.0 * 1280 * 720)) {
        const std::vector<TileKind> kinds = tileKinds();
        for (int i = 0; i < count; ++i) {
            Component& piece = scenery.emplace_back(tile, tile, kinds[i % kinds.size()].image);
            for (double* place : {&piece.x, &piece.y}) *place = display.random.range(0, display.camera.worldWidth);
            display.fake.add(piece);
        }
    }

    std::deque<Component> scenery;
};

} // namespace

void benchMaps(int rounds) {
    std::puts("A scrolling frame of a tile map at 1280x720, with an edit in each");
    TileFlight small(64);
    TileFlight large(4096);
    const auto frames = compareInTurns(
        {{"64x64 cells", [&] { return small.flyEditing(); }}, {"4096x4096 cells", [&] { return large.flyEditing(); }}},
        "us", rounds);
    std::printf("  the large map's frame costs %.2f times the small one's\n", frames[1] / frames[0]);
    std::printf("  it takes %.2f bytes a cell, with all that drawing it added\n\n",
                static_cast<double>(large.bytes) / (4096 * 4096));

    std::puts("A scrolling frame of the static layer, with about 500 components in view");
    SceneryFlight few(2000);
    SceneryFlight many(1'000'000);
    const auto scenery = compareInTurns(
        {{"2,000 in all", [&] { return few.fly(); }}, {"1,000,000 in all", [&] { return many.fly(); }}}, "us", rounds);
    std::printf("  the large layer's frame costs %.2f times the small one's\n\n", scenery[1] / scenery[0]);
}
