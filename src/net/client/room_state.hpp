#pragma once

#include "packets.hpp"

#include <map>

namespace limner::net {

/// A room's players and values, as its letters have told them to one client.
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

    /// Takes in a letter, and tells the listener, if there is one.
    void apply(const ReliableMessage& message, Listener* listener);
    /// Holds a value of this client's own until the room has answered for it.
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
        int unanswered = 0; // while there are any, the room's news of it is older than what it holds
    };

    std::vector<Player>::iterator placeOf(PlayerId id);
    void seat(PlayerId id, Listener* listener);
    void updatePlayer(const ReliableMessage& message, Listener* listener);
    void removePlayer(PlayerId id, Listener* listener);
    void handleValue(const ReliableMessage& message, Listener* listener);

    PlayerId id_ = 0;
    std::vector<Player> players_; // in the order of their ids
    std::map<std::string, Value, std::less<>> values_;
};

} // namespace limner::net
