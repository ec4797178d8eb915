#include <limner/net/controls.hpp>

#include <limner/trig.hpp>
#include <limner/world.hpp>

namespace limner::net {

Controls Controls::read(const World& world, Point from) {
    const Keyboard& keys = world.keys;
    const Gamepad& pad = world.gamepads[0];
    const auto held = [&](Key message, Key arrow, PadButton button) {
        return keys[message] || keys[arrow] || pad[button] ? 1.0 : 0.0;
    };
    const Point move{held(Key::D, Key::Right, PadButton::Right) - held(Key::A, Key::Left, PadButton::Left),
                     held(Key::S, Key::Down, PadButton::Down) - held(Key::W, Key::Up, PadButton::Up)};
    const Point aim = pad.rightStick != Point{} ? pad.rightStick : Point{world.mouse.x, world.mouse.y} - from;
    const bool fires =
        world.mouse[MouseButton::Left] || keys[Key::Space] || pad[PadButton::A] || pad.rightTrigger > 0.5;
    return {move + pad.leftStick, trig::atan2(aim.y, aim.x), static_cast<std::uint16_t>(fires)};
}

} // namespace limner::net
