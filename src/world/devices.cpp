#include "devices.hpp"

#include <algorithm>
#include <cmath>

namespace limner {

Devices::Devices() {
    for (std::size_t place = 0; place < layout_.size(); ++place) layout_[place] = static_cast<Key>(place);
}

Key Devices::placeOf(Key key) const {
    return static_cast<Key>(std::find(layout_.begin(), layout_.end(), key) - layout_.begin());
}

void Devices::note(const InputEvent& input, bool isTyping) {
    const auto press = [this](bool down, Device device) {
        if (down) inUse = device;
        if (down && device != Device::Gamepad) hasFocus = true; // a pad is heard without the focus too
    };
    if (const auto* key = std::get_if<event::KeyChange>(&input)) press(key->down && !isTyping, Device::Keyboard);
    if (const auto* mouse = std::get_if<event::MouseChange>(&input)) press(mouse->down, Device::Keyboard);
    if (const auto* touch = std::get_if<event::TouchChange>(&input)) press(touch->down, Device::Touch);
    if (const auto* pad = std::get_if<event::PadChange>(&input)) press(pad->down, Device::Gamepad);
    if (const auto* axis = std::get_if<event::PadMove>(&input)) press(std::abs(axis->value) > 0.5, Device::Gamepad);
    if (const auto* move = std::get_if<event::MouseMove>(&input)) mouse_ = move->at;
    if (const auto* plug = std::get_if<event::PadPlug>(&input); plug && isPadIndex(plug->pad))
        plugged_[plug->pad] = plug->connected;
    if (const auto* label = std::get_if<event::KeyLabel>(&input))
        std::swap(layout_[static_cast<std::size_t>(label->place)],
                  layout_[static_cast<std::size_t>(placeOf(label->key))]);
    if (std::holds_alternative<event::FocusLost>(input)) hasFocus = false;
    if (std::holds_alternative<event::FocusGained>(input)) hasFocus = true;
    if (std::holds_alternative<event::Handheld>(input)) isHandheld = true, inUse = Device::Touch;
}

std::vector<InputEvent> Devices::asEvents() const {
    std::vector<InputEvent> events{event::MouseMove{mouse_}};
    if (isHandheld) events.emplace_back(event::Handheld{});
    for (int pad = 0; pad < maxGamepads; ++pad)
        if (plugged_[pad]) events.emplace_back(event::PadPlug{pad, true});
    for (std::size_t place = 0; place < layout_.size(); ++place)
        if (layout_[place] != static_cast<Key>(place))
            events.emplace_back(event::KeyLabel{static_cast<Key>(place), layout_[place]});
    return events;
}

} // namespace limner
