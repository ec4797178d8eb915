#pragma once

#include <optional>
#include <string>

namespace limner::net {

/// What sort of room a player wants the server to find for it. With nothing set it is any public room of the game.
struct Match {
    std::string mode{}; ///< Only players who give the same mode meet. Up to 64 bytes.
    int roomSize = 0;   ///< Only players who give the same size meet. 0 is the game's own number of seats.
    /// Players within 100 points of each other meet at once. The range widens by 50 for each second that a room waits.
    std::optional<double> rating{};
    bool isPrivate = false; ///< Opens a room that others can join only by its code.
    std::string code{};     ///< Joins the private room with this code.
    std::string room{};     ///< Joins this room from RoomFinder's list.
};

/// A public room that the matchmaker has opened.
struct RoomInfo {
    std::string room;
    std::string game;
    std::string mode;
    int players = 0; ///< Includes those for whom a seat is held.
    int roomSize = 0;
};

} // namespace limner::net
