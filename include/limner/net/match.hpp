#pragma once

#include <optional>
#include <string>

namespace limner::net {

/// What sort of room a player wants the server to find for it. With nothing set it is any public room of the game.
struct Match {
    std::string mode{}; ///< Only players who give the same one meet. Up to 64 bytes.
    int roomSize = 0;   ///< Likewise. 0 is as many as the game's room has seats.
    /// Players within 100 of each other meet at once, and the band widens by 50 for each second that a room waits.
    std::optional<double> rating{};
    bool isPrivate = false; ///< Opens a room that only its code leads to.
    std::string code{};     ///< Joins the private room that has it.
    std::string room{};     ///< Joins that one of the listed rooms.
};

/// A public room that the matchmaker has opened.
struct RoomInfo {
    std::string room;
    std::string game;
    std::string mode;
    int players = 0; ///< With those for whom a seat is held.
    int roomSize = 0;
};

} // namespace limner::net
