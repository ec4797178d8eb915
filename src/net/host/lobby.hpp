#pragma once

#include "host/host.hpp"
#include "host/service.hpp"

#include <limner/net/room.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

namespace limner::net {

/// Why a client of that version is refused.
std::string versionsDiffer(std::uint32_t clients);

struct LobbyOptions {
    /// Writes to the operator's log. The line has no secrets, and players' text has been through plainText().
    std::function<void(const std::string&)> log;
    /// Throws an Error whose message is for the player.
    std::function<Identity(std::string_view credential)> identify;
};

/// The service at /play. It reads each connection's hello, seats or resumes the player, and runs the rooms.
class Lobby final : public Service {
public:
    static constexpr double helloTime = 5; ///< Seconds within which a connection must send its hello.

    struct Stats {
        std::size_t rooms = 0;
        std::size_t seats = 0;   ///< Includes those kept for disconnected players.
        std::size_t players = 0; ///< Only the connected ones.
        std::uint64_t ticks = 0;
        std::uint64_t lateTicks = 0; ///< See TickCount.
    };

    explicit Lobby(LobbyOptions options);
    ~Lobby() override;

    void host(std::string_view game, std::function<std::unique_ptr<Room>()> make);

    /// The number of seats in each game, found by making a trial room. Throws an Error that names any game that fails.
    std::map<std::string, int, std::less<>> games() const;
    /// From now on, admits only players who resume or have a ticket.
    void drain() { draining_ = true; }
    Stats stats() const;

    void opened(ClientConnection& connection, const Handshake& handshake, double now) override;
    void received(ClientConnection& connection, std::string_view message, double now) override;
    void closed(ClientConnection& connection, CloseCode code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !clients_.empty() || !rooms_.empty(); }

private:
    using RoomName = std::pair<std::string, std::string>; // the game's name, and the room's
    using Rooms = std::map<RoomName, std::unique_ptr<Room>>;
    struct ClientState {
        std::optional<Rooms::iterator> room; // none until its hello
        RoomMember* member = nullptr;
    };
    struct AwaitingHello {
        double since = 0;
        Handshake handshake;
    };

    void handleHello(ClientConnection& connection, std::string_view message, double now);
    void resume(ClientConnection& connection, const Handshake& handshake, Rooms::iterator room, RoomMember& member,
                const Hello& hello, double now);
    void admit(ClientConnection& connection, Handshake handshake, const RoomName& name, const Hello& hello, double now);
    /// Returns nothing, and closes the connection, if the credential is refused.
    std::optional<Identity> identify(ClientConnection& connection, const Hello& hello);
    void open(Rooms::iterator room);
    void closeConnection(ClientConnection& connection, CloseCode code, std::string_view reason);
    template <class Work>
    void inRoom(Rooms::iterator room, Work work);

    LobbyOptions options_;
    std::map<std::string, std::function<std::unique_ptr<Room>()>, std::less<>> games_;
    std::unordered_map<ClientConnection*, ClientState> clients_;
    std::unordered_map<ClientConnection*, AwaitingHello> awaitingHello_;
    Rooms rooms_;
    double nextSweep_ = 0;
    bool draining_ = false;
    TickCount ticks_;
};

} // namespace limner::net
