#pragma once

#include <limner/limner.hpp>

#include <cstdint>

namespace shooter {

using namespace limner;

constexpr int fieldWidth = 960;
constexpr int fieldHeight = 720;
constexpr double fullTurn = 2 * trig::pi;

/// What is drawn over what. Nothing but the score may hide a bullet.
namespace layers {
constexpr std::int16_t sky = -1, enemies = 0, blasts = 1, ship = 2, bullets = 3, hud = 4;
}

} // namespace shooter
