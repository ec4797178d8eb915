#pragma once

#include "scenery.hpp"

#include <string>

namespace arena {

/// Such as "Connected · 23 ms".
std::string statusLine(const net::Client& client);
/// The players, the best first.
std::vector<const net::Player*> ranking(const net::Client& client);

/// The connection, the scoreboard, the player's health and the map, on a canvas that is fixed to the screen.
/// For a touch screen they are larger, and leave room for the sticks and the menu's button.
void drawHud(Canvas& canvas, const net::Client& client, const Scenery& scenery, std::string_view hint, bool isTouch);

} // namespace arena
