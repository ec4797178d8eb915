#pragma once

#include "scenery.hpp"

#include <string>

namespace arena {

/// Such as "Connected · 23 ms".
std::string statusLine(const net::Client& client);
/// The players, the best first.
std::vector<const net::Player*> ranking(const net::Client& client);

/// The connection, the scoreboard, the player's health and the map, on a canvas that is fixed to the screen.
void drawHud(Canvas& canvas, const net::Client& client, const Scenery& scenery);

} // namespace arena
