// Many sprites, each a Component of its own. This is the scene that scripts/bench times.

#include <limner/limner.hpp>

#include <array>
#include <cstdio>
#include <vector>

using namespace limner;

namespace {

constexpr int canvasWidth = 1280;
constexpr int canvasHeight = 720;
constexpr int side = 16;

/// Moves by its speeds and bounces off the canvas's edges. With a spin, it turns and pulses too.
class Orb : public Component {
public:
    Orb(const Image& picture, Random& random, bool spinning) : Component(side, side, picture) {
        x = random.range(0, canvasWidth - side);
        y = random.range(0, canvasHeight - side);
        speedX = random.range(-3, 3);
        speedY = random.range(-3, 3);
        if (!spinning) return;
        spin_ = static_cast<float>(random.range(0.02, 0.1));
        growth_ = static_cast<float>(random.range(0.005, 0.02));
        angle = random.range(0, 2 * trig::pi);
        scale = static_cast<float>(random.range(0.5, 1.5));
    }

    void move() override {
        x += speedX;
        y += speedY;
        if (x < 0 || x > canvasWidth - side) speedX = -speedX;
        if (y < 0 || y > canvasHeight - side) speedY = -speedY;
        angle += spin_;
        scale += growth_;
        if (scale < 0.5F || scale > 1.5F) growth_ = -growth_;
    }

private:
    float spin_ = 0;
    float growth_ = 0;
};

} // namespace

int main(int argc, char** argv) {
    Display display({.width = canvasWidth, .height = canvasHeight, .title = "Sprites"}, argc, argv);
    const int count = display.option("--count", 2000, 0, 10'000'000, "how many sprites (2000)");
    const bool spin = display.flag("--spin", "rotate and scale them");
    display.backgroundColor("#101828");

    const Image picture("orb.png");
    std::vector<Orb> orbs;
    orbs.reserve(count);
    for (int i = 0; i < count; ++i) display.add(orbs.emplace_back(picture, display.random, spin));

    display.every(1000, [&] {
        std::array<char, 64> title{};
        std::snprintf(title.data(), title.size(), "%d sprites, %.0f frames a second", count, display.fps());
        display.setTitle(title.data());
    });
    return display.run([&](double) {
        if (display.keys.pressed(Key::Escape)) display.stop();
    });
}
