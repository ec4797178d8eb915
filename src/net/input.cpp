#include "packets.hpp"
#include "wire.hpp"

#include <limner/trig.hpp>

namespace limner::net {
namespace {

constexpr double moveSteps = 127;
constexpr double aimSteps = 65536 / (2 * trig::pi);

Point withinOne(Point move) {
    const double length = trig::length(move);
    return length > 1 ? move * (1 / length) : move;
}

} // namespace

Input Input::of(const Controls& controls, std::int32_t moment) {
    const Point move = withinOne(controls.move);
    return {{roundToInt32(move.x * moveSteps), roundToInt32(move.y * moveSteps),
             static_cast<std::int16_t>(roundToInt32(controls.aim * aimSteps)), controls.buttons, moment}};
}

Controls Input::controls(std::uint16_t buttonsBefore) const {
    const auto buttons = static_cast<std::uint16_t>(numbers[Buttons]);
    return {withinOne({numbers[MoveX] / moveSteps, numbers[MoveY] / moveSteps}),
            static_cast<std::int16_t>(numbers[Aim]) / aimSteps, buttons,
            static_cast<std::uint16_t>(buttons & ~buttonsBefore)};
}

} // namespace limner::net
