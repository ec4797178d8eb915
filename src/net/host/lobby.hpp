#pragma once

#include "host/match_replay.hpp"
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
    /// Starts a request for lasting data. Lobby::answer() must follow later, unless the id is 0.
    std::function<void(std::uint64_t id, StorageRequest request)> store{};
    /// Is offered each connection whose hello names none of the lobby's games, and returns whether it has taken it.
    std::function<bool(ClientConnection&, const Hello&, const Handshake&, std::string_view message, double now)>
        handOver{};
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

    void host(std::string_view game, RoomMaker make);
    /// Plays a recorded match to the spectators of its game's room "replay". Throws an Error if it is not one.
    void offerReplay(std::shared_ptr<const std::string> recording);

    /// The number of seats in each game, found by making a trial room. Throws an Error that names any game that fails.
    std::map<std::string, int, std::less<>> games() const;
    /// From now on, admits only players who resume or have a ticket.
    void drain() { draining_ = true; }
    /// For a server that stops. Each room ends once it has heard its players leave, and its storage has answered.
    void dismissPlayers(double now);
    Stats stats() const;

    /// Gives a room the result of its request, if that room has not failed meanwhile.
    void answer(std::uint64_t id, StorageResult result, double now);

    void opened(ClientConnection& connection, const Handshake& handshake, double now) override;
    void received(ClientConnection& connection, std::string_view message, double now) override;
    void closed(ClientConnection& connection, CloseCode code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !clients_.empty() || !rooms_.empty(); }

private:
    using RoomName = std::pair<std::string, std::string>; // the game's name, and the room's
    struct OpenRoom {
        std::shared_ptr<Room> room;
        std::unique_ptr<MatchReplay> replay;
        double clockShift = 0; // from the lobby's clock to a replay's
        bool hasEnded = false; // the replay
    };
    using Rooms = std::map<RoomName, OpenRoom>;
    struct Request {
        Rooms::iterator room;
        std::uint64_t serial;
    };
    struct ClientState {
        std::optional<Rooms::iterator> room; // none until its hello
        RoomMember* member = nullptr;
    };
    struct AwaitingHello {
        double since = 0;
        Handshake handshake;
    };

    // lobby_admission.cpp
    void handleHello(ClientConnection& connection, std::string_view message, double now);
    void resume(ClientConnection& connection, const Handshake& handshake, Rooms::iterator room, RoomMember& member,
                const Hello& hello, double now);
    void admit(ClientConnection& connection, Handshake handshake, const RoomName& name, const Hello& hello, double now);
    void admitSpectator(ClientConnection& connection, const Handshake& handshake, const RoomName& name,
                        const Hello& hello, double now);
    /// Why an address may take no seat in that room, or else null.
    const char* accountRefusal(const Account& account, const RoomName& name) const;
    /// Returns nothing, and closes the connection, if the credential is refused.
    std::optional<Identity> identify(ClientConnection& connection, const Hello& hello);
    bool isReplay(const RoomName& name) const { return replay_ && name == replayName_; }

    void open(Rooms::iterator room, double now);
    void closeConnection(ClientConnection& connection, CloseCode code, std::string_view reason);
    /// Runs work that calls the game's code, after opening the room if need be. If that fails, or leaves the room with
    /// nothing to do, the room ends.
    void inRoom(Rooms::iterator room, double now, const std::function<void(Host&)>& work);
    void forwardRequests(Rooms::iterator room, bool isLast);
    void end(Rooms::iterator room, CloseCode code, const std::string& reason);
    void advanceReplay(OpenRoom& open, double now) const;

    LobbyOptions options_;
    std::map<std::string, RoomMaker, std::less<>> games_;
    std::unordered_map<ClientConnection*, ClientState> clients_;
    std::unordered_map<ClientConnection*, AwaitingHello> awaitingHello_;
    Rooms rooms_;
    std::map<std::uint64_t, Request> requests_;
    std::uint64_t lastRequest_ = 0;
    std::vector<std::pair<std::uint64_t, std::string>> refusals_; // of requests, to be answered in the next advance()
    std::shared_ptr<const std::string> replay_;
    RoomName replayName_;
    double nextSweep_ = 0;
    bool draining_ = false;
    TickCount ticks_;
};

} // namespace limner::net
