#pragma once

#include "matching.hpp"

#include <limner/net/client.hpp>

namespace limner::net {

inline constexpr const char* noServer = "this copy of the game has no server";

/// Chooses where a client connects next: to its room, or to a matchmaker. If the room cannot be reached, either the
/// room has closed or the client's own link is down. A matchmaker tells which, and only a closed room loses the seat.
class RoomLocator {
public:
    /// What a client asked for, and the room that it got.
    struct Route {
        std::string server;
        std::string game;
        std::string request; ///< The room's address, or what the matchmaker was asked, encoded.
        std::string url;
        std::string room;
        std::string code;
    };

    RoomLocator(const ClientOptions& options, std::string_view home);

    /// False if there is no server to connect to.
    bool hasServer() const { return hasServer_; }
    /// What to ask at matchUrl(), if that is the next step.
    std::optional<MatchRequest> matchRequest() const;
    std::string matchUrl() const { return servers_[asked_] + "/match"; }
    /// The room's URL. Only the first call includes a seat, since a seat can be used only once.
    std::string takeUrl();

    /// Returns false if the answer leads from a secure connection to an insecure one.
    bool answered(const MatchAnswer& answer);
    void welcomed();
    /// The last attempt failed, or its connection has dropped.
    void failed(bool wasAsking);
    /// The room says that the client has no seat. False if there is no matchmaker to ask for another.
    bool unseated();

    Route route() const { return {servers_[0], game_, firstRequest_, url_, room_, code_}; }
    /// Whether an earlier page's route is on the same server, and leads where this client wants to go.
    bool asksFor(const Route& route) const;
    /// Goes straight to that route's room, where the client may still have a seat.
    void returnTo(const Route& route);

    bool isSeated() const { return seated_; }
    const std::string& room() const { return room_; }
    const std::string& code() const { return code_; }

private:
    bool hasServer_;
    std::string game_;
    std::string firstRequest_; // as in a Route
    std::optional<MatchRequest> request_;
    std::vector<std::string> servers_; // the game's own server first
    std::size_t asked_ = 0;

    std::string url_;
    std::string room_;
    std::string code_;
    bool seated_ = false; // the client has been welcomed in that room
    int failures_ = 0;    // since that welcome
};

} // namespace limner::net
