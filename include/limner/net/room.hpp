#pragma once

#include <limner/net/controls.hpp>
#include <limner/net/player.hpp>
#include <limner/net/shared.hpp>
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
/// C++ only: rooms run in the server, which is a native program.
struct RoomOptions {
    int seats = 16;    ///< Bots take none.
    int tickRate = 60; ///< That of its clients.
    /// How far across and down from its body a player is sent what is shared. One that never had a body is sent all.
    Point sight{1000, 700};
    /// Lets clients share components of their own and set values, and takes their word for them.
    bool trustsClients = false;
    std::optional<std::uint64_t> seed{}; ///< Without one, each room differs.
};

/// One match, as the server plays it. It is made when its first player comes, and ends when its last has gone.
///
///     struct Tag : net::Room {
///         void join(net::Player& player) override { player.body = spawn(32, 32, "gold", 100, 100); }
///         void steer(net::Player&, Component& body, const net::Controls& controls) override { walk(body, controls); }
///     };
///
/// An exception from any of these ends that room alone.
/// C++ only: rooms run in the server, which is a native program.
class Room : public World {
public:
    explicit Room(const RoomOptions& options = {});
    ~Room() override;

    virtual void join(Player& player);
    /// Its page was reloaded. It keeps its seat, body, name and score, and is sent the players, values and shared
    /// components again, but has forgotten every message. By default it gets again those that join() sent to it.
    virtual void rejoin(Player& player);
    /// It has gone for good: on purpose, or 30 seconds after its connection dropped.
    virtual void leave(Player& player);
    /// One tick of a player's controls, after which its body moves and collides. It runs as they arrive, so it may be
    /// called several times between two updates. Clients predict by Client::steer, which must move the body alike.
    /// A body that is moved to another variable meanwhile is at `player.body`.
    virtual void steer(Player& player, Component& body, const Controls& controls);
    /// The room's own work in each tick.
    virtual void update(double dt);
    virtual void receive(Player& from, const Message& message);
    /// A line of chat, already made plain. By default everybody gets it.
    virtual void chat(Player& from, std::string_view text);

    /// Shows a component to the players near it, until it is destroyed.
    Shared& share(Component& component, int kind = 0);
    /// Calls `judge` with what a player had on screen as it made its latest controls, 250 ms back at most. `seen` is
    /// those that are shared and not hidden, but for its own body. They are put back afterwards, with any push
    /// of up to 64 pixels that `judge` gives them. One that it teleports stays there.
    void rewind(const Player& player, const std::function<void(const Group<>& seen)>& judge);

    /// The mode that its players asked the matchmaker for, and how many seats they did, from the first join() on.
    const std::string& mode() const;
    int seats() const;
    /// Turns newcomers away, as once a round has begun, and has the matchmaker pass it over. Players may still resume.
    void lock(bool locked = true);

    /// In the order that they joined, the dropped ones too. Each lasts until its leave() returns.
    std::vector<Player*> players() const;
    /// Null if it has left.
    Player* player(PlayerId id) const;
    /// Adds a player whom the room plays, and calls join().
    Player& addBot(std::string_view name);
    /// One tick of a bot's controls.
    void play(Player& bot, const Controls& controls);
    /// Makes a player or a bot leave, by the next snapshot. Its client gives the reason, and does not come back.
    void kick(Player& player, std::string_view reason);

    void send(const Player& to, const Message& message);
    void broadcast(const Message& message, const Player* except = nullptr);
    /// Sets a value that every client has, late comers too. An empty one is removed.
    void set(std::string_view key, std::string_view value);
    std::string_view value(std::string_view key) const;

    /// For the engine's own use.
    Host& host() const { return *host_; }

private:
    std::unique_ptr<Host> host_;
};

/// The room for games that have no server code. It trusts its clients, and passes their messages on.
/// C++ only: rooms run in the server, which is a native program.
class Relay : public Room {
public:
    explicit Relay(int seats = 64);

    void receive(Player& from, const Message& message) override;
};

} // namespace limner::net
