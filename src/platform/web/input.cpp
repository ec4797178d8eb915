#include "web/input.hpp"

namespace limner {

InputEvent inputFrom(int kind, int which, bool down, double x, double y) {
    switch (kind) {
    case 0: return event::KeyChange{static_cast<Key>(which), down};
    case 1: return event::Typed{static_cast<char>(which)};
    case 2: return event::MouseMove{{x, y}};
    case 3: return event::MouseChange{static_cast<MouseButton>(which), down};
    case 4: return event::Wheel{x};
    case 5: return event::TouchChange{which, {x, y}, down};
    case 6: return event::PadPlug{which, down};
    case 7: return event::PadChange{which, static_cast<PadButton>(x), down};
    case 8: return event::PadMove{which, static_cast<PadAxis>(x), y};
    case 10: return event::FocusGained{};
    case 11: return event::KeyLabel{static_cast<Key>(which), static_cast<Key>(x)};
    case 12: return event::Handheld{};
    default: return event::FocusLost{};
    }
}

} // namespace limner
