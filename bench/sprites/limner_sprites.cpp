// examples/sprites with its frames timed or, with --ordinary, the same motion for sprites of several images and sizes.

#include "limner_screen.hpp"
#include "orbs.hpp"
#include "sheet.hpp"

using namespace limner;

namespace {

class Bouncer : public Component {
public:
    Bouncer(const PixelRect& size, const Image& picture, Random& random) : Component(size.width, size.height, picture) {
        x = random.range(0, canvasWidth - width);
        y = random.range(0, canvasHeight - height);
        speedX = random.range(-3, 3);
        speedY = random.range(-3, 3);
    }

    void move() override {
        x += speedX;
        y += speedY;
        if (x < 0 || x > canvasWidth - width) speedX = -speedX;
        if (y < 0 || y > canvasHeight - height) speedY = -speedY;
    }
};

std::vector<Bouncer> addBouncers(World& world, int count, const Sheet& sheet) {
    const Image whole(sheet.path);
    std::vector<Image> images;
    images.reserve(sheet.parts.size());
    for (const auto [x, y, width, height] : sheet.parts) images.push_back(whole.region(x, y, width, height));
    std::vector<Bouncer> bouncers;
    bouncers.reserve(count);
    for (int i = 0; i < count; ++i) {
        const int part = sheet.pick(world.random);
        world.add(bouncers.emplace_back(sheet.parts[part], images[part], world.random));
    }
    return bouncers;
}

} // namespace

int main(int argc, char** argv) {
    return contend(argc, argv, [](const Contender& contender) {
        LimnerScreen display(contender, canvasWidth, canvasHeight);
        display.backgroundColor(orbsBackground);
        const auto playWith = [&](const auto& /*sprites*/) {
            contender.play([&](const std::string& screenshot) { display.show(screenshot); });
        };
        if (contender.ordinary)
            playWith(addBouncers(display, contender.count, Sheet(contender)));
        else
            playWith(addOrbs(display, contender.count, contender.spin));
    });
}
