// Reads an asset, ticks and draws, and tells where its ball came down.
#include <limner/limner.hpp>

#include <cstdio>

using namespace limner;

int main(int argc, char** argv) {
    Display display({.width = 320, .height = 200}, argc, argv);
    TileMap map = display.loadMap("level.tmj");
    const MapObject* start = map.object("start");
    if (!start) return 1;

    Component ball(20, 20, "red", start->x, start->y);
    ball.speedY = 50;
    display.add(ball);
    return display.run([&](double) {
        if (!ball.hitBottom()) return;
        std::printf("landed at %d,%d\n", static_cast<int>(ball.x), static_cast<int>(ball.y));
        display.stop();
    });
}
