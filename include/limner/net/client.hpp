#pragma once

#include <limner/group.hpp>
#include <limner/net/controls.hpp>
#include <limner/net/match.hpp>
#include <limner/net/player.hpp>
#include <limner/net/shared.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner {
class Display;
}

namespace limner::net {

class Network;
class Session;

struct ClientOptions {
    std::string game = "relay"; ///< The name that the server hosts it by.
    std::string room{};         ///< Players who give the same one meet.
    std::string name{};         ///< Without one, "Player" and its number.
    /// Such as "ws://example.com:8080". Without one it is the page's own server, or else port 8080 of this machine.
    std::string server{};
    int lag = 0; ///< Adds a round trip of this many milliseconds, give or take a fifth, to try a game under.
    /// Has the matchmaker find the room, in place of `room`, and another if that one's server goes.
    std::optional<Match> match{};
    /// A JWT from the game's backend, for a server that wants one. Or else a guestKey() from an earlier visit.
    std::string token{};
};

enum class Status : std::uint8_t {
    Connecting,   ///< Not in the room yet. It keeps trying.
    Connected,    ///< In the room.
    Reconnecting, ///< The connection dropped. Within 30 seconds it comes back as the same player, and later as a new
                  ///< one.
    Closed,       ///< It has left, or the server has refused it.
};

/// Figures for a debugging display.
struct Traffic {
    std::uint64_t bytesIn = 0; ///< Without the WebSocket's framing.
    std::uint64_t bytesOut = 0;
    int corrections = 0; ///< How often the room has put the player's body somewhere other than was predicted.
    double delay = 0;    ///< Milliseconds by which the others are shown behind the latest news of them.
};

/// A game's connection to its room. What the room shares appears in the world as components, which move smoothly.
/// In a browser, a page that is reloaded gets the same seat again.
///
///     net::Client client(display, {.game = "tag"});
///     client.steer = walk;
///     return display.run([&](double) { client.update(); });
class Client {
public:
    /// Moves the player's own body at once, as Room::steer() will. It is run again for past ticks whenever the room
    /// disagrees, so it must change the body and its Shared::values, and nothing else. Without it the body is shown as
    /// the others are.
    std::function<void(Component& body, const Controls& controls)> steer;
    /// Makes the component for something that has come into sight, on the display. The client then sets its shared
    /// fields, and destroys it when it goes. Without this, it is a plain Component.
    std::function<Component&(const Shared& what)> make;
    /// If false, what others share keeps the size, colour, layer and other looks that `make` gave it. Only its place,
    /// angle, flips, `hidden` and record are written, so a stranger cannot cover the screen with it.
    bool trustLooks = true;

    // These are called from update(). They may end the client.
    /// A component has come into sight, and has its fields. From here on the client writes only those that change.
    std::function<void(Component&)> onAppear;
    /// It is about to be destroyed.
    std::function<void(Component&)> onVanish;
    std::function<void(Status)> onStatus;
    /// Another player has come. For those who were there first, it is called before the status is Connected.
    std::function<void(const Player&)> onJoin;
    std::function<void(const Player&)> onLeave;
    /// The player's own lines too.
    std::function<void(const Player& from, std::string_view text)> onChat;
    std::function<void(const Message&)> onMessage;
    /// Somebody else has set a value.
    std::function<void(std::string_view key, std::string_view value)> onValue;

    /// Starts to connect, and gives the game the flags in docs/multiplayer.md. The display must outlive it.
    Client(Display& display, ClientOptions options);
    /// For a world with no window: a bot, or a test.
    Client(World& world, ClientOptions options);
    /// For the engine's own use.
    Client(World& world, ClientOptions options, std::unique_ptr<Network> network);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    /// Leaves the room, and destroys what it showed.
    ~Client();

    /// Call it once in every tick. It takes the room's news, moves the others, and steers the player's body.
    void update(const Controls& controls);
    /// The same with Controls::read().
    void update();
    /// Frees the seat at once. A reload then joins as a new player.
    void leave();

    Status status() const;
    /// Why it is not connected, in words for a player.
    const std::string& problem() const;
    /// The round trip, in milliseconds.
    double ping() const;
    Traffic traffic() const;
    /// The room's name, or the id that the matchmaker gave it.
    const std::string& room() const;
    /// What others give as Match::code to join a private room.
    const std::string& code() const;
    /// As the room's Player::identity.
    const std::string& identity() const;
    /// A guest's secret. Keep it, and give it as ClientOptions::token, to be the same guest next time.
    const std::string& guestKey() const;
    /// Replaces a JWT that is about to expire, for when it must be matched again.
    void setToken(std::string_view token);

    /// Everybody in the room, in the order that they joined. These three change only in update().
    const std::vector<Player>& players() const;
    /// Null if it is not in the room.
    const Player* player(PlayerId id) const;
    const Player* me() const;
    /// The player's own body, or null.
    Component* body() const;
    /// What Room::rewind() will call `seen` for this tick's controls.
    const Group<>& seen() const;

    // Each of these waits for the connection, if need be.
    void chat(std::string_view text);
    void rename(std::string_view name);
    void send(const Message& message);
    /// Empty if it is not set.
    std::string_view value(std::string_view key) const;

    // These are for a room that trusts its clients, such as "relay".
    /// Shows one of the game's own components to the other players, until it is destroyed.
    Shared& share(Component& component, int kind = 0);
    /// Sets a value for everybody. Of two that cross, the later to reach the room stands.
    void set(std::string_view key, std::string_view value);
    /// Whether it is the connected player who came first: the one to do what only one should.
    bool isHost() const;

    /// For the engine's own use.
    Session& internals() const;

private:
    struct Impl;
    std::shared_ptr<Impl> impl_; // and with an update() in progress
};

} // namespace limner::net
