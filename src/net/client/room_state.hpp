#pragma once

#include "packets.hpp"

#include <map>

namespace limner::net {

/// A client's copy of the room's players and values, kept up to date by reliable messages.
class RoomState {
public:
    class Listener {
    public:
        virtual void joined(const Player& player) = 0;
        virtual void left(const Player& player) = 0;
        virtual void chatted(const Player& from, std::string_view text) = 0;
        virtual void received(const Message& message) = 0;
        virtual void valueChanged(std::string_view key, std::string_view value) = 0;

    protected:
        ~Listener() = default;
    };

    /// Takes in a message, and tells the listener, if there is one.
    void apply(const ReliableMessage& reliable, Listener* listener);
    /// Sets a value locally, until the room confirms or replaces it.
    void setOptimistically(std::string_view key, std::string_view value);

    PlayerId id() const { return id_; }
    const std::vector<Player>& players() const { return players_; }
    Player* player(PlayerId id);
    /// The connected player who came first, bots aside, or 0.
    PlayerId host() const;
    std::string_view value(std::string_view key) const;

private:
    struct Value {
        std::string text;
        int unanswered = 0; // own writes that the room has not echoed; until it has, its updates are stale
    };

    std::vector<Player>::iterator placeOf(PlayerId id);
    void seat(PlayerId id, Listener* listener);
    void updatePlayer(const ReliableMessage& reliable, Listener* listener);
    void removePlayer(PlayerId id, Listener* listener);
    void handleValue(const ReliableMessage& reliable, Listener* listener);

    PlayerId id_ = 0;
    std::vector<Player> players_; // in the order of their ids
    std::map<std::string, Value, std::less<>> values_;
};

} // namespace limner::net
