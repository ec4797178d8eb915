#pragma once

#include <limner/display.hpp>

namespace limner {

/// Covers the game with its title and a bar that is `done` full, from 0 to 1. No tick runs until it is hidden.
void showLoadingScreen(Display& display, double done);
void hideLoadingScreen(Display& display);

} // namespace limner
