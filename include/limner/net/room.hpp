#pragma once

#include <limner/net/controls.hpp>
#include <limner/net/player.hpp>
#include <limner/net/shared.hpp>
#include <limner/net/storage.hpp>
#include <limner/world.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner::net {

class Host;

/// What a Room is made with.
struct RoomOptions {
    int seats = 16;    ///< Bots take none.
    int tickRate = 60; ///< That of its clients.
    /// How far across and down from its body a player is sent what is shared. One that never had a body is sent all.
    Point sight{1000, 700};
    /// Lets clients share components of their own and set values, and takes their word for them.
    bool trustsClients = false;
    std::optional<std::uint64_t> seed{}; ///< Without one, each room differs.
    int spectators = 0;                  ///< How many may watch. They see all of the world, but for hidden fields.
    bool records = false;                ///< Whether the server writes the match to a file, which can be replayed.
};

/// One match, as the server plays it. It is made when its first player comes, and ends when its last has gone.
///
///     struct Tag : net::Room {
///         void join(net::Player& player) override { player.body = spawn(32, 32, "gold", 100, 100); }
///         void steer(net::Player&, Component& body, const net::Controls& controls) override { walk(body, controls); }
///     };
///
/// An exception from any of these ends that room alone.
class Room : public World {
    std::unique_ptr<Host> host_;

public:
    /// Its game's lasting data.
    /// In JavaScript, `storage`.
    Storage storage;

    explicit Room(const RoomOptions& options = {});
    ~Room() override;

    /// A player has taken a seat.
    /// In JavaScript, `join(player)`.
    virtual void join(Player& player);
    /// Its page was reloaded. It keeps its seat, body, name and score, and is sent the players, values and shared
    /// components again, but has forgotten every message. By default it gets again those that join() sent to it.
    /// In JavaScript, `rejoin(player)`.
    virtual void rejoin(Player& player);
    /// It has gone for good: on purpose, or 30 seconds after its connection dropped.
    /// In JavaScript, `leave(player)`.
    virtual void leave(Player& player);
    /// One tick of a player's controls, after which its body moves and collides. It runs as they arrive, so it may be
    /// called several times between two updates. Clients predict by Client::steer, which must move the body alike.
    /// Shared solids are meanwhile where the player saw them. A body that is moved to another variable is at
    /// `player.body`.
    /// In JavaScript, `steer(player, body, controls)`.
    virtual void steer(Player& player, Component& body, const Controls& controls);
    /// A shot from launch() has touched a shared component on its player's screen. It is called once for each pair,
    /// inside rewind(). Shots do not hit shots.
    /// In JavaScript, `hit(player, shot, target)`.
    virtual void hit(Player& player, Component& shot, Component& target);
    /// The room's own work in each tick.
    /// In JavaScript, `update(dt)`.
    virtual void update(double dt);
    /// A client's message. See accept().
    /// In JavaScript, `receive(from, message)`.
    virtual void receive(Player& from, const Message& message);
    /// A line of chat, already made plain. By default everybody gets it.
    /// In JavaScript, `chat(from, text)`.
    virtual void chat(Player& from, std::string_view text);

    /// Declares a type of message, and its fields. Once any is declared, receive() gets only messages of a declared
    /// type, with just those fields, and with no `text` or `numbers`. The sender of any other is told why not.
    void accept(std::string_view type, const MessageShape& shape = {});

    /// Shows a component to the players near it, until it is destroyed.
    Shared& share(Component& component, int kind = 0);
    /// Calls `judge` with what a player had on screen as it made its latest controls, 250 ms back at most. `seen` is
    /// those that are shared and not hidden, but for its own body. They are put back afterwards, with any push
    /// of up to 64 pixels that `judge` gives them. One that it teleports stays there.
    /// In JavaScript, `rewind(player, judge)`.
    void rewind(const Player& player, const std::function<void(const Group<>& seen)>& judge);

    /// The mode that its players asked the matchmaker for, and how many seats they did, from the first join() on.
    const std::string& mode() const;
    int seats() const;
    /// Turns newcomers away, as once a round has begun, and has the matchmaker pass it over. Players may still resume.
    void lock(bool locked = true);

    /// The name of the file that it is recorded in, from the first join() on. Empty unless it `records`.
    const std::string& recording() const;

    /// In the order that they joined, the dropped ones too. Each lasts until its leave() returns.
    /// In JavaScript, `players`.
    std::vector<Player*> players() const;
    /// Null if it has left.
    /// In JavaScript, `player(id)`.
    Player* player(PlayerId id) const;
    /// Adds a player whom the room plays, and calls join().
    /// In JavaScript, `addBot(name)`.
    Player& addBot(std::string_view name);
    /// One tick of a bot's controls.
    /// In JavaScript, `play(bot, controls)`.
    void play(Player& bot, const Controls& controls);
    /// Makes a player or a bot leave, by the next snapshot. Its client gives the reason, and does not come back.
    /// In JavaScript, `kick(player, reason)`.
    void kick(Player& player, std::string_view reason);

    /// Sends a message to one player.
    /// In JavaScript, `send(to, message)`.
    void send(const Player& to, const Message& message);
    /// Sends a message to all, the spectators too.
    /// In JavaScript, `broadcast(message, except)`.
    void broadcast(const Message& message, const Player* except = nullptr);
    /// Sets a value that every client has, late comers too. An empty one is removed.
    void set(std::string_view key, std::string_view value);
    std::string_view value(std::string_view key) const;

    /// For the engine's own use.
    Host& host() const { return *host_; }

private:
    Room(const RoomOptions& seeded, int tag);
};

/// Makes a new room.
/// C++ only: in JavaScript it is any function that returns a new room.
using RoomMaker = std::function<std::shared_ptr<Room>()>;

/// The room for games that have no server code. It trusts its clients, and passes their messages on.
/// C++ only: the stock server hosts it.
class Relay : public Room {
public:
    explicit Relay(int seats = 64);

    void receive(Player& from, const Message& message) override;
};

} // namespace limner::net
