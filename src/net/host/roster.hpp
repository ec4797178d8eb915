#pragma once

#include "host/room_member.hpp"

#include <limner/net/room.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace limner::net {

/// Compares in constant time, so that timing does not show how much of a guess was right.
bool sameSecret(std::string_view a, std::string_view b);

struct JoinRequest {
    std::string_view name;
    std::string identity{};
    std::string credential{};
    std::string token{};
    std::shared_ptr<Ticket> ticket{};
    AccountPtr account{}; ///< Null for a bot.
    bool isNamed = false; ///< The player's JWT fixes the name.
};

/// A room's members, their seats and their connections. It sends nothing, and calls none of the game's code.
class Roster {
public:
    /// Closes a member's connection. The Lobby sets it.
    std::function<void(ClientConnection&, CloseCode, std::string_view reason)> closeConnection =
        [](ClientConnection& connection, CloseCode code, std::string_view reason) { connection.close(code, reason); };

    int spectatorSeats;

    /// The options must outlive the roster.
    explicit Roster(const RoomOptions& options)
        : spectatorSeats(options.spectators), options_(options), seats_(options.seats) {}

    /// In the order of their ids.
    const std::vector<std::unique_ptr<RoomMember>>& members() const { return members_; }
    /// They are none of the members, and the game does not see them.
    const std::vector<std::unique_ptr<RoomMember>>& spectators() const { return spectators_; }
    /// Calls `visit` with each member and spectator that may have a connection.
    template <class Visit>
    void forClients(Visit visit) const {
        for (const auto& member : members_)
            if (member->hasLink()) visit(*member);
        for (const auto& spectator : spectators_) visit(*spectator);
    }
    /// The connected player who joined first, and has a connection of its own, after the one with that id. Null if
    /// none.
    RoomMember* nextConnected(PlayerId after = 0) const;
    /// Null if that player has left.
    RoomMember* find(PlayerId id) const;
    /// The member who may resume with this token, or null.
    RoomMember* findByToken(std::string_view token) const;

    /// Takes the mode and the number of seats that the matchmaker chose.
    void configure(const Ticket& ticket);
    const std::string& mode() const { return mode_; }
    int seats() const { return seats_; }
    int seated() const { return seated_; }
    bool isFull() const { return seated_ >= seats_; }
    bool isLocked() const { return locked_; }
    void lock(bool locked);
    /// The disconnected member who must give up a seat to a player from `newcomer`, or null.
    RoomMember* findSurplusSeat(const AccountPtr& newcomer) const;

    /// Does not check for a free seat.
    RoomMember& add(JoinRequest request, RoomMember::Role role);
    void remove(std::size_t index);
    /// Null if the room has no place for another.
    RoomMember* addSpectator(const AccountPtr& account);
    void removeLeavingSpectators();

    /// Gives a member a new connection, and closes any old one. False if `received` is more than was sent.
    bool connect(RoomMember& member, ClientConnection& connection, AccountPtr account, std::uint64_t received,
                 double now) const;
    /// Records that the member's connection has closed. The seat is kept for a resume unless the player `left`.
    static void disconnect(RoomMember& member, bool left, double now);
    /// Closes the connection but keeps the seat, since a stall can make a well-behaved client look like a flood.
    void disconnectFlooder(RoomMember& member, std::string_view reason, double now) const;
    /// Closes the connection, and marks the member to be removed before the next snapshot.
    void evict(RoomMember& member, CloseCode code, std::string_view reason) const;

    /// For a room that outlasts its lobby: gives up its connections, tickets and seats, and tells nobody.
    void forgetConnections();

    /// Keeps the reason for a kick, for a client that was disconnected at the time and tries to resume.
    void rememberKick(const RoomMember& member, std::string_view reason, double now);
    /// Why the holder of this token was kicked, or null.
    const std::string* kickReason(std::string_view token) const;
    /// Marks the members who have not resumed in time as leaving, and forgets old kicks.
    void expire(double now);

private:
    struct Kick {
        std::string token;
        std::string reason;
        double time = 0;
    };

    std::uint32_t sourceFor(const AccountPtr& account) const;
    void chargeRoom();
    void tellMatchmaker() const;

    const RoomOptions& options_;
    std::vector<std::unique_ptr<RoomMember>> members_;
    std::vector<std::unique_ptr<RoomMember>> spectators_;
    PlayerId lastId_ = 0;
    std::string mode_;
    int seats_;
    int seated_ = 0;
    int companions_ = 0;
    bool locked_ = false;
    Charge roomCharge_;
    std::vector<Kick> kicks_;
    double nextExpiry_ = 0; // no seat can lapse before this, which saves a pass over the members in each tick
};

} // namespace limner::net
