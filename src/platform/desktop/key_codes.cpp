#include "desktop/key_codes.hpp"

#include <array>

namespace limner {
namespace {

struct Entry {
    SDL_Keycode label;
    SDL_Scancode place;
    Key first;
    int count = 1; // consecutive keys in all three numberings
};

constexpr Entry unlabelled(SDL_Scancode place, Key first, int count = 1) {
    return {SDL_SCANCODE_TO_KEYCODE(place), place, first, count};
}

constexpr std::array entries{
    Entry{'a', SDL_SCANCODE_A, Key::A, 26},
    Entry{'1', SDL_SCANCODE_1, Key::Digit1, 9},
    Entry{'0', SDL_SCANCODE_0, Key::Digit0},
    Entry{' ', SDL_SCANCODE_SPACE, Key::Space},
    Entry{'\r', SDL_SCANCODE_RETURN, Key::Enter},
    Entry{'\t', SDL_SCANCODE_TAB, Key::Tab},
    Entry{'\b', SDL_SCANCODE_BACKSPACE, Key::Backspace},
    Entry{SDLK_ESCAPE, SDL_SCANCODE_ESCAPE, Key::Escape},
    Entry{SDLK_DELETE, SDL_SCANCODE_DELETE, Key::Delete},
    Entry{';', SDL_SCANCODE_SEMICOLON, Key::Semicolon},
    Entry{'=', SDL_SCANCODE_EQUALS, Key::Equal},
    Entry{'+', SDL_SCANCODE_EQUALS, Key::Equal},
    Entry{',', SDL_SCANCODE_COMMA, Key::Comma},
    Entry{'-', SDL_SCANCODE_MINUS, Key::Minus},
    Entry{'.', SDL_SCANCODE_PERIOD, Key::Period},
    Entry{'/', SDL_SCANCODE_SLASH, Key::Slash},
    Entry{'`', SDL_SCANCODE_GRAVE, Key::Backquote},
    Entry{'[', SDL_SCANCODE_LEFTBRACKET, Key::BracketLeft},
    Entry{'\\', SDL_SCANCODE_BACKSLASH, Key::Backslash},
    Entry{']', SDL_SCANCODE_RIGHTBRACKET, Key::BracketRight},
    Entry{'\'', SDL_SCANCODE_APOSTROPHE, Key::Quote},
    unlabelled(SDL_SCANCODE_LEFT, Key::Left),
    unlabelled(SDL_SCANCODE_UP, Key::Up),
    unlabelled(SDL_SCANCODE_RIGHT, Key::Right),
    unlabelled(SDL_SCANCODE_DOWN, Key::Down),
    unlabelled(SDL_SCANCODE_LSHIFT, Key::Shift),
    unlabelled(SDL_SCANCODE_RSHIFT, Key::Shift),
    unlabelled(SDL_SCANCODE_LCTRL, Key::Control),
    unlabelled(SDL_SCANCODE_RCTRL, Key::Control),
    unlabelled(SDL_SCANCODE_LALT, Key::Alt),
    unlabelled(SDL_SCANCODE_RALT, Key::Alt),
    unlabelled(SDL_SCANCODE_LGUI, Key::Meta),
    unlabelled(SDL_SCANCODE_RGUI, Key::Meta),
    unlabelled(SDL_SCANCODE_PAUSE, Key::Pause),
    unlabelled(SDL_SCANCODE_CAPSLOCK, Key::CapsLock),
    unlabelled(SDL_SCANCODE_PAGEUP, Key::PageUp),
    unlabelled(SDL_SCANCODE_PAGEDOWN, Key::PageDown),
    unlabelled(SDL_SCANCODE_END, Key::End),
    unlabelled(SDL_SCANCODE_HOME, Key::Home),
    unlabelled(SDL_SCANCODE_INSERT, Key::Insert),
    unlabelled(SDL_SCANCODE_F1, Key::F1, 12),
    unlabelled(SDL_SCANCODE_KP_0, Key::Numpad0),
    unlabelled(SDL_SCANCODE_KP_1, Key::Numpad1, 9),
    unlabelled(SDL_SCANCODE_KP_ENTER, Key::Enter),
    unlabelled(SDL_SCANCODE_KP_MULTIPLY, Key::NumpadMultiply),
    unlabelled(SDL_SCANCODE_KP_PLUS, Key::NumpadAdd),
    unlabelled(SDL_SCANCODE_KP_MINUS, Key::NumpadSubtract),
    unlabelled(SDL_SCANCODE_KP_PERIOD, Key::NumpadDecimal),
    unlabelled(SDL_SCANCODE_KP_DIVIDE, Key::NumpadDivide),
};

template <class Code>
std::optional<Key> lookUp(Code Entry::* numbering, Code code) {
    for (const Entry& entry : entries)
        if (const int offset = code - entry.*numbering; offset >= 0 && offset < entry.count)
            return static_cast<Key>(static_cast<int>(entry.first) + offset);
    return std::nullopt;
}

} // namespace

std::optional<Key> placeFor(SDL_Scancode place) {
    return lookUp(&Entry::place, place);
}

std::optional<Key> keyFor(const SDL_Keysym& key) {
    const bool digitRow = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    const auto labelled = digitRow ? std::nullopt : lookUp(&Entry::label, key.sym);
    return labelled ? labelled : placeFor(key.scancode);
}

} // namespace limner
