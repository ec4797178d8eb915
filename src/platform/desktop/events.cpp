#include "desktop/key_codes.hpp"
#include "desktop/window_impl.hpp"
#include "interrupts.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace limner {
namespace {

using Receiver = std::function<void(InputEvent)>;

/// In PadButton's order.
constexpr std::array padButtons{
    SDL_CONTROLLER_BUTTON_A,
    SDL_CONTROLLER_BUTTON_B,
    SDL_CONTROLLER_BUTTON_X,
    SDL_CONTROLLER_BUTTON_Y,
    SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
    SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
    SDL_CONTROLLER_BUTTON_BACK,
    SDL_CONTROLLER_BUTTON_START,
    SDL_CONTROLLER_BUTTON_LEFTSTICK,
    SDL_CONTROLLER_BUTTON_RIGHTSTICK,
    SDL_CONTROLLER_BUTTON_DPAD_UP,
    SDL_CONTROLLER_BUTTON_DPAD_DOWN,
    SDL_CONTROLLER_BUTTON_DPAD_LEFT,
    SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
};

void type(std::string_view text, const Receiver& receive) {
    for (const char byte : text) receive(event::Typed{byte});
}

} // namespace

struct Events::Impl {
    void onKey(const SDL_KeyboardEvent& e, const Receiver& receive);
    void onText(const SDL_Event& e, const Receiver& receive);
    void label(const SDL_Keysym& key, const Receiver& receive);
    void announceLayout(const Receiver& receive);
    void onPointer(const SDL_Event& e, const Receiver& receive) const;
    void onGamepad(const SDL_Event& e, const Receiver& receive);
    /// The slot of the pad with this id, or a free slot for -1. Returns maxGamepads if there is none.
    int slotOf(SDL_JoystickID id) const;

    Window* window = nullptr;
    os::QuitRequest quitRequest; // SDL's own signal handlers could not end a game that is stuck
    std::optional<Subsystem> controllers;
    std::array<Owned<SDL_GameController, SDL_GameControllerClose>, maxGamepads> pads;
    std::array<std::optional<Key>, SDL_NUM_SCANCODES> keysDown; // the Key that each had when it was pressed
    bool knowsLayout = false;
    bool hasRelabelled = false; // until then every key is at its own place, and nothing need be said
    std::optional<PixelRect> textField;
    bool keysAreButtons = false;
    std::size_t composed = 0; // the code points that an input method has shown, and may take back
};

Events::Events(Window* window) : impl_(std::make_unique<Impl>()) {
    impl_->window = window;
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); // by place, on a Switch pad too
    try {
        if (window) impl_->controllers.emplace(SDL_INIT_GAMECONTROLLER);
    } catch (const Error& error) {
        report(std::string("gamepads are not available: ") + error.what());
    }
}

Events::~Events() = default;

bool Events::poll(const Receiver& receive) {
    bool open = !os::QuitRequest::arrived();
    if (impl_->window && !std::exchange(impl_->knowsLayout, true)) impl_->announceLayout(receive);
    for (SDL_Event e; impl_->window && SDL_PollEvent(&e) != 0;) {
        switch (e.type) {
        case SDL_QUIT: open = false; break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: impl_->onKey(e.key, receive); break;
        case SDL_KEYMAPCHANGED: impl_->announceLayout(receive); break;
        case SDL_TEXTEDITING:
        case SDL_TEXTINPUT: impl_->onText(e, receive); break;
        case SDL_WINDOWEVENT:
            if (e.window.event == SDL_WINDOWEVENT_FOCUS_LOST) receive(event::FocusLost{});
            if (e.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) receive(event::FocusGained{});
            break;

        default: impl_->onPointer(e, receive); impl_->onGamepad(e, receive);
        }
    }
    return open;
}

void Events::rumble(int pad, double strength, double ms) {
    const auto level = static_cast<Uint16>(strength * UINT16_MAX);
    // To SDL a length of 0 is for ever.
    if (SDL_GameController* own = impl_->pads[pad].get())
        SDL_GameControllerRumble(own, level, level, std::max(static_cast<Uint32>(ms), 1U));
}

void Events::copy(const std::string& text) {
    if (impl_->window) SDL_SetClipboardText(text.c_str());
}

void Events::setTextInput(const std::optional<PixelRect>& field, bool keysAreButtons) {
    impl_->keysAreButtons = keysAreButtons;
    if (!impl_->window || std::exchange(impl_->textField, field) == field) return;
    impl_->composed = 0;
    if (!field) return;
    int width = 1;
    SDL_GetWindowSize(impl_->window->impl_->window.get(), &width, nullptr);
    const double scale = 1.0 * width / std::max(impl_->window->bounds().width, 1);
    const auto inUnits = [scale](int pixels) { return static_cast<int>(pixels * scale); };
    SDL_Rect box{inUnits(field->x), inUnits(field->y), inUnits(field->width), inUnits(field->height)};
    SDL_SetTextInputRect(&box);
    SDL_StartTextInput();
}

void Events::Impl::onText(const SDL_Event& e, const Receiver& receive) {
    const bool isDraft = e.type == SDL_TEXTEDITING;
    const char* text = isDraft ? e.edit.text : e.text.text;
    // An input method that was left on swallows letters. Only then is text turned off, since `keys.typed` needs it.
    if (isDraft && !textField) return keysAreButtons && *text != '\0' ? SDL_StopTextInput() : void();
    type(std::string(std::exchange(composed, isDraft ? SDL_utf8strlen(text) : 0), '\b'), receive);
    type(text, receive);
}

void Events::Impl::label(const SDL_Keysym& key, const Receiver& receive) {
    const std::optional<Key> place = placeFor(key.scancode);
    const std::optional<Key> named = keyFor(key);
    if (!place || !named) return;
    hasRelabelled = hasRelabelled || place != named;
    if (hasRelabelled) receive(event::KeyLabel{*place, *named});
}

void Events::Impl::announceLayout(const Receiver& receive) {
    for (int code = SDL_SCANCODE_A; code <= SDL_SCANCODE_Z; ++code) {
        const auto place = static_cast<SDL_Scancode>(code);
        label({place, SDL_GetKeyFromScancode(place), 0, 0}, receive);
    }
}

void Events::Impl::onKey(const SDL_KeyboardEvent& e, const Receiver& receive) {
    std::optional<Key>& named = keysDown[e.keysym.scancode];
    if (e.state == SDL_PRESSED) {
        if (!named) named = keyFor(e.keysym);
        if (!named) return;
        label(e.keysym, receive);
        receive(event::KeyChange{*named, true});
        if (textField && named == Key::V && (e.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
            constexpr std::size_t longestPaste = 1 << 16;
            const Owned<char, SDL_free> pasted(SDL_GetClipboardText());
            type(std::string_view(pasted.get()).substr(0, longestPaste), receive);
        }
        return;
    }
    // The two Shift keys are one Key, which is up when both are.
    const std::optional<Key> key = std::exchange(named, std::nullopt);
    if (key && std::find(keysDown.begin(), keysDown.end(), key) == keysDown.end())
        receive(event::KeyChange{*key, false});
}

void Events::Impl::onPointer(const SDL_Event& e, const Receiver& receive) const {
    const auto fromFraction = [&](double x, double y) {
        const PixelRect bounds = window->bounds();
        return Point{x * bounds.width, y * bounds.height};
    };
    const auto fromWindowUnits = [&](double x, double y) {
        int width = 1;
        int height = 1;
        SDL_GetWindowSize(window->impl_->window.get(), &width, &height);
        const Point extent = fromFraction(1, 1);
        return Point{x * extent.x / width, y * extent.y / height};
    };

    switch (e.type) {
    case SDL_MOUSEMOTION: return receive(event::MouseMove{fromWindowUnits(e.motion.x, e.motion.y)});
    case SDL_MOUSEWHEEL: return receive(event::Wheel{e.wheel.preciseY});
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (e.button.button > SDL_BUTTON_RIGHT) return;
        receive(event::MouseMove{fromWindowUnits(e.button.x, e.button.y)});
        return receive(event::MouseChange{static_cast<MouseButton>(e.button.button - SDL_BUTTON_LEFT),
                                          e.button.state == SDL_PRESSED});
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        // A trackpad's touches have no position in the window.
        if (SDL_GetTouchDeviceType(e.tfinger.touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
        return receive(
            event::TouchChange{e.tfinger.fingerId, fromFraction(e.tfinger.x, e.tfinger.y), e.type != SDL_FINGERUP});
    default: return;
    }
}

int Events::Impl::slotOf(SDL_JoystickID id) const {
    const auto found = std::find_if(pads.begin(), pads.end(), [&](const auto& pad) {
        return (pad ? SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad.get())) : -1) == id;
    });
    return static_cast<int>(found - pads.begin());
}

void Events::Impl::onGamepad(const SDL_Event& e, const Receiver& receive) {
    switch (e.type) {
    case SDL_CONTROLLERDEVICEADDED:
        // SDL may report the same pad twice.
        if (const int slot = slotOf(-1);
            slot < maxGamepads && slotOf(SDL_JoystickGetDeviceInstanceID(e.cdevice.which)) == maxGamepads) {
            pads[slot].reset(SDL_GameControllerOpen(e.cdevice.which));
            receive(event::PadPlug{slot, pads[slot] != nullptr});
        }
        return;
    case SDL_CONTROLLERDEVICEREMOVED:
        if (const int slot = slotOf(e.cdevice.which); slot < maxGamepads) {
            pads[slot].reset();
            receive(event::PadPlug{slot, false});
        }
        return;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (const auto button = std::find(padButtons.begin(), padButtons.end(), e.cbutton.button);
            button != padButtons.end())
            receive(event::PadChange{slotOf(e.cbutton.which), static_cast<PadButton>(button - padButtons.begin()),
                                     e.cbutton.state == SDL_PRESSED});
        return;
    case SDL_CONTROLLERAXISMOTION: // SDL's axes are in PadAxis's order
        return receive(
            event::PadMove{slotOf(e.caxis.which), static_cast<PadAxis>(e.caxis.axis), e.caxis.value / 32767.0});
    default: return;
    }
}

} // namespace limner
