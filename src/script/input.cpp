// Input goes through the world's queue, so that a script's ticks see it as a C++ game's do.
#include "web/input.hpp"
#include "stage.hpp"
#include "world_state.hpp"

namespace limner::script {
namespace {

/// As in js/limn/input.ts.
template <class Button>
int stateOf(const Buttons<Button>& buttons, int which) {
    const auto button = static_cast<Button>(which);
    return (buttons[button] ? 1 : 0) | (buttons.pressed(button) ? 2 : 0) | (buttons.released(button) ? 4 : 0) |
           (buttons.repeated(button) ? 8 : 0);
}

} // namespace

LIMNER_EXPORT(post) void post(int kind, int which, bool down, double x, double y) {
    world().post(inputFrom(kind, which, down, x, y));
}

/// For a game that has no ticks, as before it starts.
LIMNER_EXPORT(deliver) void deliver() {
    world().internals().input.deliver();
}

/// Lets the page's own listeners see a press before the next tick does.
LIMNER_EXPORT(pressNow) void pressNow(double x, double y) {
    Mouse& mouse = world().mouse;
    const Point at = world().camera.toWorld(mouse.screen = {x, y});
    mouse.x = at.x;
    mouse.y = at.y;
    mouse.down = true;
}

LIMNER_EXPORT(readMouse) void readMouse() {
    const Mouse& mouse = world().mouse;
    answer({mouse.x, mouse.y, 1.0 * mouse.down, 1.0 * mouse.pressed(MouseButton::Left)});
}

/// A key, or else a button of that gamepad.
LIMNER_EXPORT(button) int button(int which, int pad) {
    return pad < 0 ? stateOf(world().keys, which) : stateOf(world().gamepads[pad], which);
}

LIMNER_EXPORT(readPad) bool readPad(int index) {
    const Gamepad& pad = world().gamepads[index];
    answer({pad.leftStick.x, pad.leftStick.y, pad.rightStick.x, pad.rightStick.y, pad.leftTrigger, pad.rightTrigger});
    return pad.connected;
}

} // namespace limner::script
