#include "control.hpp"

#include "strings.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace limner {
namespace {

using Kind = Control::Kind;

struct Entry {
    Control control;
    std::string name;
    std::string label;
};

/// Adds controls whose codes follow one another. Each is a name, and then "=" and a label if the name will not do.
void addRun(std::vector<Entry>& all, Control control, std::string_view prefix, std::string_view names) {
    for (; !names.empty(); ++control.code) {
        std::string_view label = takeUntil(names, "|");
        const std::string_view name = takeUntil(label, "=");
        all.push_back(
            {control, std::string(prefix) + std::string(name), label.empty() ? inWords(name) : std::string(label)});
    }
}

void addKeys(std::vector<Entry>& all) {
    const auto add = [&all](Key first, std::string_view names) {
        addRun(all, {Kind::KeyPlace, static_cast<std::uint8_t>(first)}, "", names);
    };
    add(Key::Backspace, "backspace|tab");
    add(Key::Enter, "enter");
    add(Key::Shift, "shift|control=Ctrl|alt|pause|capsLock");
    add(Key::Escape, "escape=Esc");
    add(Key::Space, "space|pageUp|pageDown|end|home|left|up|right|down");
    add(Key::Insert, "insert|delete");
    add(Key::A, "a|b|c|d|e|f|g|h|i|j|k|l|m|n|o|p|q|r|s|t|u|v|w|x|y|z|meta");
    add(Key::NumpadMultiply, "numpadMultiply=Numpad *|numpadAdd=Numpad +");
    add(Key::NumpadSubtract, "numpadSubtract=Numpad -|numpadDecimal=Numpad .|numpadDivide=Numpad /");
    add(Key::F1, "f1|f2|f3|f4|f5|f6|f7|f8|f9|f10|f11|f12");
    add(Key::Semicolon, "semicolon=;|equal==|comma=,|minus=-|period=.|slash=/|backquote=`");
    add(Key::BracketLeft, "bracketLeft=[|backslash=\\|bracketRight=]|quote='");
    for (int n = 0; n < 10; ++n) {
        const std::string digit = std::to_string(n);
        add(static_cast<Key>(static_cast<int>(Key::Digit0) + n),
            std::string("digit").append(digit).append("=") + digit);
        add(static_cast<Key>(static_cast<int>(Key::Numpad0) + n),
            std::string("numpad").append(digit).append("=Numpad ") + digit);
    }
}

std::vector<Entry> listControls() {
    std::vector<Entry> all;
    addKeys(all);
    addRun(all, {Kind::MouseButton}, "mouse.", "left=Click|middle=Middle click|right=Right click");
    addRun(all, {Kind::Wheel, 0, 1}, "mouse.", "wheelUp");
    addRun(all, {Kind::Wheel, 0, -1}, "mouse.", "wheelDown");
    addRun(all, {Kind::PadButton}, "pad.",
           "a|b|x|y|leftShoulder=LB|rightShoulder=RB|back|start|leftStick=LS|rightStick=RS|"
           "up=D-pad up|down=D-pad down|left=D-pad left|right=D-pad right");
    addRun(all, {Kind::PadAxis, 0, -1}, "pad.",
           "leftStick.left=Stick left|leftStick.up=Stick up|rightStick.left=Right stick left|rightStick.up=Right stick "
           "up");
    addRun(all, {Kind::PadAxis, 0, 1}, "pad.",
           "leftStick.right=Stick right|leftStick.down=Stick down|rightStick.right=Right stick right|"
           "rightStick.down=Right stick down|leftTrigger=LT|rightTrigger=RT");
    return all;
}

template <class Matches>
const Entry* findEntry(Matches matches) {
    static const std::vector<Entry> all = listControls();
    const auto found = std::find_if(all.begin(), all.end(), matches);
    return found == all.end() ? nullptr : &*found;
}

const Entry* entryOf(Control control) {
    return findEntry([control](const Entry& entry) { return entry.control == control; });
}

template <class Button>
Control::Reading readButton(const Buttons<Button>& buttons, Button button) {
    return {buttons.held(button) ? 1.0 : 0.0, buttons.pressed(button)};
}

} // namespace

std::string inWords(std::string_view name) {
    std::string words;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z' && !words.empty() && words.back() != ' ') words += ' ';
        words += letter == '_' ? ' ' : lowerCase(letter);
    }
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
    return words;
}

std::optional<Control> Control::named(std::string_view name) {
    const Entry* entry = findEntry([name](const Entry& each) { return equalsIgnoreCase(each.name, name); });
    return entry ? std::optional(entry->control) : std::nullopt;
}

std::optional<Control> Control::pressedBy(const InputEvent& input, const World& world) {
    const auto byte = [](auto code) { return static_cast<std::uint8_t>(code); };
    const auto signOf = [](double value) { return static_cast<std::int8_t>(value < 0 ? -1 : 1); };
    std::optional<Control> control;
    if (const auto* e = std::get_if<event::KeyChange>(&input); e && e->down)
        control = {Kind::KeyPlace, byte(world.internals().devices.placeOf(e->key))};
    if (const auto* e = std::get_if<event::MouseChange>(&input); e && e->down)
        control = {Kind::MouseButton, byte(e->button)};
    if (const auto* e = std::get_if<event::Wheel>(&input); e && e->notches != 0)
        control = {Kind::Wheel, 0, signOf(e->notches)};
    if (const auto* e = std::get_if<event::PadChange>(&input); e && e->down)
        control = {Kind::PadButton, byte(e->button)};
    if (const auto* e = std::get_if<event::PadMove>(&input); e && std::abs(e->value) > 0.7)
        control = {Kind::PadAxis, byte(e->axis), signOf(e->value)};
    return control && entryOf(*control) ? control : std::nullopt;
}

std::string Control::name() const {
    return entryOf(*this)->name;
}

std::string_view Control::label(const World& world) const {
    const auto key = static_cast<std::uint8_t>(world.internals().devices.keyAt(static_cast<Key>(code)));
    const Entry* labelled = kind == Kind::KeyPlace ? entryOf({kind, key}) : nullptr;
    return (labelled ? labelled : entryOf(*this))->label;
}

Control::Reading Control::read(const World& world, const Gamepad& pad) const {
    switch (kind) {
    case Kind::KeyPlace: return readButton(world.keys, world.internals().devices.keyAt(static_cast<Key>(code)));
    case Kind::MouseButton: return readButton(world.mouse, static_cast<MouseButton>(code));
    case Kind::Wheel: return world.mouse.wheel * sign > 0 ? Reading{1, true} : Reading{};
    case Kind::PadButton: return readButton(pad, static_cast<PadButton>(code));
    case Kind::PadAxis: break;
    }
    const std::array axes{pad.leftStick.x,  pad.leftStick.y, pad.rightStick.x,
                          pad.rightStick.y, pad.leftTrigger, pad.rightTrigger};
    return {std::clamp(axes[code] * sign, 0.0, 1.0)};
}

} // namespace limner
