#pragma once

#include <limner/input_event.hpp>

#include <SDL.h>

#include <optional>

namespace limner {

/// The key as a browser would number it: by its label in the current layout, or by its place on a US keyboard where
/// the label is none that Key has. So WASD works in Russian, and the digits in French.
std::optional<Key> keyFor(const SDL_Keysym& key);

} // namespace limner
