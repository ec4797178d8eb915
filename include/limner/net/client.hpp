#pragma once

#include <limner/group.hpp>
#include <limner/net/controls.hpp>
#include <limner/net/match.hpp>
#include <limner/net/player.hpp>
#include <limner/net/shared.hpp>
#include <limner/net/storage.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace limner {
class Display;
}

namespace limner::net {

class Network;
class Room;
class Session;

struct ClientOptions {
    std::string game = "relay"; ///< The name under which the server hosts the game.
    std::string room{};         ///< Players who name the same room meet.
    std::string name{};         ///< The player's name. By default, "Player" and its number.
    /// Such as "ws://example.com:8080". By default it is the page's own server, or else port 8080 of this machine.
    std::string server{};
    int lag = 0; ///< Simulates a round trip of this many milliseconds, give or take a fifth.
    /// Has the matchmaker find a room in place of `room`, and find another if that room's server stops.
    std::optional<Match> match{};
    /// A JWT from the game's backend, if the server needs one, or a guestKey() from an earlier visit.
    std::string token{};
    bool spectates = false; ///< Watches a match that is under way, and takes no seat. The room must allow spectators.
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
    std::uint64_t bytesIn = 0;  ///< Bytes received, without the WebSocket's framing.
    std::uint64_t bytesOut = 0; ///< Bytes sent.
    int corrections = 0;        ///< How often the room has corrected the prediction of the player's body.
    double delay = 0;           ///< How many milliseconds the others are shown behind the latest snapshot.
};

/// A game's connection to its room. What the room shares appears in the world as components, which move smoothly.
/// In a browser, a page that is reloaded gets the same seat again.
///
///     net::Client client(display, {.game = "tag"});
///     client.steer = walk;
///     return display.run([&](double) { client.update(); });
class Client {
public:
    /// Predicts the player's own body, by moving it as Room::steer() will. It is run again for past ticks after a
    /// correction, so it must change only the body and its Shared record, and use launch() and cue() for the rest.
    /// Without it, the body is interpolated like the others.
    std::function<void(Component& body, const Controls& controls)> steer;
    /// Makes the component for a shared entity that has come into sight, and puts it on the display. The client then
    /// sets its shared fields, and destroys it when the entity goes. The default makes a plain Component.
    std::function<Component&(const Shared& what)> make;
    /// If false, what others share keeps the size, colour, layer and other looks that `make` gave it. Only its place,
    /// angle, flips, `hidden` and record are written, so a stranger cannot cover the screen with it.
    bool trustLooks = true;

    // These are called from update(). They may end the client.
    /// Called when a shared component has come into sight, and has its fields. After that, the client writes only the
    /// fields that change.
    std::function<void(Component&)> onAppear;
    /// Called just before a shared component is destroyed.
    std::function<void(Component&)> onVanish;
    /// Called once for each cue() on a component in sight.
    std::function<void(Component&, std::string_view name)> onCue;
    /// Called when a shot of this client's touches a shared component, as Room::hit() will be. It may destroy the shot.
    std::function<void(Component& shot, Component& target)> onHit;
    /// Called when a component that `passesOn` has become this client's own, as if by share(). Without this handler,
    /// the client inherits nothing.
    std::function<void(Component&)> onInherit;
    /// Called when status() changes.
    std::function<void(Status)> onStatus;
    /// Called when another player joins. For players who were there first, it is called before the status is Connected.
    std::function<void(const Player&)> onJoin;
    /// Called when another player has left for good.
    std::function<void(const Player&)> onLeave;
    /// Called for each line of chat, including the player's own.
    std::function<void(const Player& from, std::string_view text)> onChat;
    /// Called for each message that arrives.
    std::function<void(const Message&)> onMessage;
    /// Called when another player, or the room, sets a value.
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

    /// Call it once in every tick. It handles what has arrived, moves the others' components, and steers the player's
    /// body. The default controls are Controls::read().
    void update(const Controls& controls);
    /// The same with Controls::read().
    void update();
    /// The same for several players, in the order of localPlayers().
    void updateAll(std::span<const Controls> controls);
    /// Leaves the server, and from the next update() plays in a room that runs inside this game, and pauses with it.
    /// What that room stores lasts as long as the client.
    /// In JavaScript, `playAlone(() => new Tag())`.
    void playAlone(std::function<std::shared_ptr<Room>()> make);
    /// Whether playAlone() has been called.
    bool isAlone() const;
    /// Frees the seat at once, and what it showed goes in the next update(). A reload then joins as a new player.
    void leave();

    Status status() const;
    /// Why the client is not connected, in words for a player.
    const std::string& problem() const;
    /// The round trip, in milliseconds.
    double ping() const;
    Traffic traffic() const;
    /// The room's frameNo() at the moment that is on screen, with a fraction.
    double shownTick() const;
    /// The room's frameNo() as this tick's controls will reach it, by the latest round trip.
    double roomTick() const;
    /// The room's name, or the id that the matchmaker gave it.
    const std::string& room() const;
    /// What others give as Match::code to join a private room.
    const std::string& code() const;
    /// Who the player is in every room, as Player::identity has it on the server.
    const std::string& identity() const;
    /// A guest's secret. Keep it, and give it as ClientOptions::token, to be the same guest next time.
    const std::string& guestKey() const;
    /// Replaces a JWT that is about to expire. The new one is used for the next match.
    void setToken(std::string_view token);

    /// Everybody in the room, in the order that they joined. The list changes only in update().
    const std::vector<Player>& players() const;
    /// The player with that id, or null.
    const Player* player(PlayerId id) const;
    /// This client's player, or null until it connects.
    const Player* me() const;
    /// The player's own body, or null.
    Component* body() const;
    /// The shared components in sight that are not hidden, where Room::rewind() will put them for this tick's controls.
    const Group<>& seen() const;

    /// Asks for a seat for one more player at this machine, who has the same identity. There may be four in all.
    /// Returns its place in localPlayers(), or -1. If the room refuses, that is reported.
    int addPlayer(std::string_view name = "");
    /// Frees the seat of the player at that place, other than the first.
    void removePlayer(int place);
    /// The ids of the players at this machine, with me() first. A place that has no seat holds 0.
    std::vector<PlayerId> localPlayers() const;

    // Each of these waits for the connection, if need be.
    /// Sends a line of chat. Like rename() and send(), it waits for the connection.
    void chat(std::string_view text);
    void rename(std::string_view name);
    void send(const Message& message);
    /// One of the room's values, which is empty if it is not set.
    std::string_view value(std::string_view key) const;

    /// Reads a public value of the room's Storage: the game's, or that of a player in the room.
    /// In JavaScript, `await readStored(key, player)`.
    void readStored(std::string_view key, PlayerId player, Storage::OnValue done);
    /// Reads a part of a leaderboard. A client may make five of these reads a second.
    /// In JavaScript, `await readRanking(board, options)`.
    void readRanking(std::string_view board, const RankingOptions& options, Storage::OnRanking done);

    // These are for a room that trusts its clients, such as "relay".
    /// Shows one of the game's own components to the other players, until it is destroyed.
    Shared& share(Component& component, int kind = 0);
    /// Sets a value for everybody. If two players set a key at once, the later to reach the room wins.
    void set(std::string_view key, std::string_view value);
    /// Whether this is the connected player who joined first. Use it for work that only one player should do.
    bool isHost() const;

    /// For the engine's own use.
    Session& internals() const;
    /// For the engine's own use.
    void switchTo(std::unique_ptr<Network> local);

private:
    struct Impl;
    std::shared_ptr<Impl> impl_; // and with an update() in progress
};

} // namespace limner::net
