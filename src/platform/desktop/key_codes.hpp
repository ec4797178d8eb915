#pragma once

#include <limner/input_event.hpp>

#include <SDL.h>

#include <optional>

namespace limner {

/// Maps a key as a browser does: by its label in the current layout or, if Key has no such label, by its position on a
/// US keyboard. So WASD works in Russian, and the digits work in French.
std::optional<Key> keyFor(const SDL_Keysym& key);
/// The key that a US keyboard has at a place.
std::optional<Key> placeFor(SDL_Scancode place);

} // namespace limner
