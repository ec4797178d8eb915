#pragma once

#include <limner/net/match.hpp>

#include <string>
#include <string_view>
#include <vector>

// The matchmaker's requests and answers, for both HTTP and WebSockets.
namespace limner::net {

/// The ids of the matchmaker's rooms start with this. Joining one needs a seat from the matchmaker.
inline constexpr char matchedRoomMark = '~';

inline bool isMatchedRoom(std::string_view room) {
    return room.starts_with(matchedRoomMark);
}

struct MatchRequest {
    std::string game{};
    Match match{};
    /// The room that the client was in and cannot reach. While that is still open the answer is its address, with no
    /// seat. While the directory cannot tell, it is 503.
    std::string resume{};
};

struct MatchAnswer {
    int status = 200;    ///< An HTTP status. 429, and those from 500 up, are worth another try.
    std::string error{}; ///< In words for a player.
    std::string room{};
    std::string url{};  ///< Such as "ws://example.com:8080/play?room=ID&seat=SECRET". The seat comes last.
    std::string code{}; ///< Of a private room.
    std::vector<std::string> servers{}; ///< A few others to ask if this one goes, such as "ws://example.com:8080".
};

struct RoomsAnswer {
    int status = 200;
    std::string error{};
    std::vector<RoomInfo> rooms{};
};

} // namespace limner::net
