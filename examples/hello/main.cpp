#include <limner/limner.hpp>
using namespace limner;

int main(int argc, char** argv) {
    Display display({.width = 800, .height = 400, .title = "Hello, Limner"}, argc, argv);
    display.lgradient(Side::Bottom, "midnightblue", "slateblue");

    Tctxt hint("Arrows roll, Space jumps", {.font = "24px Arial", .color = "white", .x = 24, .y = 24});
    Component ball(48, 48, "gold", 376, 100, Type::Circle);
    ball.physics = true;
    ball.gravity = 0.5;
    display.add(hint);
    display.add(ball);

    return display.run([&](double) {
        ball.speedX = (display.keys[Key::Right] ? 6 : 0) - (display.keys[Key::Left] ? 6 : 0);
        ball.hitBottom();
        if (display.keys.pressed(Key::Space)) ball.gravitySpeed = -14;
        move::bound(ball);
    });
}
