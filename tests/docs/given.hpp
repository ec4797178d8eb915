#pragma once

#include <limner/net.hpp>

#include <cassert>
#include <cstdio>
#include <deque>
#include <string>
#include <vector>

using namespace limner;

struct Enemy : Component {
    using Component::Component;
    int health = 3;
};

/// What a C++ fragment of the manual may use without declaring it. given.js has the same for JavaScript.
struct Given {
    int argc;
    char** argv;
    Display display{{.width = 800, .height = 400}, argc, argv};
    Component hero{36, 48, "cyan", 100, 100};
    Component ball{32, 32, "gold", 50, 50, Type::Circle};
    Component wall{200, 20, "gray", 100, 300};
    Tctxt score{"Score: 0"};
    Group<> bullets{display};
    Group<Enemy> enemies{display};
    double x = 200;
    double y = 100;

    Given(int count, char** arguments) : argc(count), argv(arguments) {
        display.add(hero);
        display.add(ball);
        display.add(wall);
        display.add(score);
        bullets.spawn(4, 12, "yellow", 400, 100);
        enemies.spawn(32, 32, "red", 390, 90);
    }
};
