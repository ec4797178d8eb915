#pragma once

#include <limner/limner.hpp>

/// Each scene sets a game up in its locals, and returns what run() does.
namespace probe {

using namespace limner;

// In playing.cpp. They show their state as JSON in the title.
int input(Display& display);
int follow(Display& display);
int longScene(Display& display);
int music(Display& display);
int visits(Display& display);
int hashed(Display& display);
int data(Display& display);

// In pictures.cpp.
int seams(Display& display);
int jitter(Display& display);
int blending(Display& display);
int turned(Display& display);
int flips(Display& display);
int everything(Display& display);
int text(Display& display);
int missing(Display& display);

// In endings.cpp.
int locals(Display& display);
int throws(Display& display);
int hoards(Display& display);
int throwsWhenLoaded(Display& display);

} // namespace probe
