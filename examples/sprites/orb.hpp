#pragma once

#include <limner/limner.hpp>

inline constexpr int canvasWidth = 1280;
inline constexpr int canvasHeight = 720;
inline constexpr int side = 16;

/// Moves by its speeds and bounces off the canvas's edges. With a spin, it turns and pulses too.
class Orb : public limner::Component {
public:
    Orb(const limner::Image& picture, limner::Random& random, bool spinning) : Component(side, side, picture) {
        x = random.range(0, canvasWidth - side);
        y = random.range(0, canvasHeight - side);
        speedX = random.range(-3, 3);
        speedY = random.range(-3, 3);
        if (!spinning) return;
        spin_ = static_cast<float>(random.range(0.02, 0.1));
        growth_ = static_cast<float>(random.range(0.005, 0.02));
        angle = random.range(0, 2 * limner::trig::pi);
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
