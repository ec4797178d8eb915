#pragma once

#include <limner/input.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace limner {

constexpr bool isPadIndex(int pad) {
    return pad >= 0 && pad < maxGamepads;
}

/// What the player's input says of the devices themselves. Unlike the keys, it does not wait for a tick of the game.
class Devices {
public:
    Devices();

    /// A key that is pressed while a text field `isTyping` may be on a phone's own keyboard, and so says nothing.
    void note(const InputEvent& input, bool isTyping);
    /// The events that would bring new Devices to this state.
    std::vector<InputEvent> asEvents() const;

    /// The key at a place, which is named by the key that a US keyboard has there.
    Key keyAt(Key place) const { return layout_[static_cast<std::size_t>(place)]; }
    Key placeOf(Key key) const;

    Device inUse = Device::Keyboard;
    bool isHandheld = false;
    bool hasFocus = true;

private:
    std::array<Key, 256> layout_; // each key is at exactly one place
    std::array<bool, maxGamepads> plugged_{};
    Point mouse_;
};

/// What a game wants of the devices. A display passes it on in each frame.
struct DeviceRequests {
    struct Rumble {
        double strength;
        double ms;
    };

    std::array<std::optional<Rumble>, maxGamepads> rumbles;
    std::optional<Rect> textField;     ///< On the canvas, while one is being typed in.
    std::optional<std::string> copied; ///< For the clipboard.
    bool readsPlaces = false;          ///< Whether the game uses keys as buttons, which no input method may take.
};

/// Whether a button that has been down for so many ticks repeats in this one, as a keyboard's key would.
constexpr bool repeatsAfter(int ticks, int tickRate) {
    const int delay = tickRate * 2 / 5 + 1;
    const int period = tickRate / 12 > 1 ? tickRate / 12 : 1;
    return ticks >= delay && (ticks - delay) % period == 0;
}

} // namespace limner
