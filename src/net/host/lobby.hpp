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
    /// Takes a line for the operator. It holds no secret, and players' text only as plainText().
    std::function<void(const std::string&)> log;
    /// Throws an Error whose words are for the player.
    std::function<Identity(std::string_view credential)> identify;
};

/// The service at /play: it greets each line, seats it in a room or gives it its seat back, and runs the rooms.
class Lobby final : public Service {
public:
    static constexpr double helloTime = 5; ///< Seconds that a line may take to say what it wants.

    struct Stats {
        std::size_t rooms = 0;
        std::size_t seats = 0;   ///< That are taken, by dropped players too.
        std::size_t players = 0; ///< Who are connected.
        std::uint64_t ticks = 0;
        std::uint64_t lateTicks = 0; ///< Those that started once the next was due, or were left out.
    };

    explicit Lobby(LobbyOptions options);
    ~Lobby() override;

    void host(std::string_view game, std::function<std::unique_ptr<Room>()> make);

    /// How many seats each game has, for which it makes a room of each. Throws an Error that names one which fails.
    std::map<std::string, int, std::less<>> games() const;
    /// From now on it takes only those who resume, or have a ticket.
    void drain() { draining_ = true; }
    Stats stats() const;

    void opened(ClientConnection& connection, const Handshake& handshake, double now) override;
    void received(ClientConnection& connection, std::string_view message, double now) override;
    void closed(ClientConnection& connection, CloseCode code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !clients_.empty() || !rooms_.empty(); }

private:
    using RoomName = std::pair<std::string, std::string>; // the game's, and its own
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
    /// Nothing, if it has dismissed the line instead.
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
