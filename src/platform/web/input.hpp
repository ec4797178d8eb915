#pragma once

#include <limner/input_event.hpp>

namespace limner {

/// The event that js/host/input.ts posted. `kind` is its place in InputEvent.
InputEvent inputFrom(int kind, int which, bool down, double x, double y);

} // namespace limner
