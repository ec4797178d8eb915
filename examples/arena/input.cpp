#include "input.hpp"

namespace arena {

Input::Input(Display& display) : actions(display), display_(display) {
    actions.bindMovement();
    actions.bind("fire", {"mouse.left", "space", "pad.rightTrigger", "pad.a"});
    actions.bind("chat", {"t", "pad.y"});
    actions.bind("aimUp", {"pad.rightStick.up"});
    actions.bind("aimDown", {"pad.rightStick.down"});
    actions.bind("aimLeft", {"pad.rightStick.left"});
    actions.bind("aimRight", {"pad.rightStick.right"});

    ui::TouchStick& aim = touch_.emplace(display, actions).touchStick(actions);
    aim.up = "aimUp";
    aim.down = "aimDown";
    aim.left = "aimLeft";
    aim.right = "aimRight";
}

net::Controls Input::read(Point from) {
    const Point move = actions.direction();
    const Point stick = actions.direction("aimLeft", "aimRight", "aimUp", "aimDown");
    const bool points = display_.device() == Device::Keyboard || display_.mouse.down;
    Point facing = points ? Point{display_.mouse.x, display_.mouse.y} - from : move;
    if (stick != Point{}) facing = stick;
    if (facing != Point{}) aim_ = trig::atan2(facing.y, facing.x);

    const bool fires = actions.held("fire") || (display_.device() == Device::Touch && trig::length(stick) > 0.5);
    return {.move = move, .aim = aim_, .buttons = fires ? fireButton : std::uint16_t{0}};
}

std::string Input::hint() const {
    if (display_.device() == Device::Touch) return "The right stick aims and fires";
    const std::string aim = display_.device() == Device::Gamepad ? "Right stick" : "Mouse";
    return actions.movementLabel() + " to move · " + aim + " to aim · " + actions.label("fire") + " to fire · " +
           actions.label("chat") + " to chat";
}

} // namespace arena
