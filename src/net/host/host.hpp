#pragma once

#include "host/match_recorder.hpp"
#include "host/snapshot_sender.hpp"
#include "host/update_handler.hpp"
#include "tick_clock.hpp"

namespace limner::net {

/// A tick is late if it is skipped, or starts after the next is due.
struct TickCount {
    std::uint64_t all = 0;
    std::uint64_t late = 0;
};

/// Calls a game's maker. With a seed, the room has that in place of its own. Throws an Error if it gives no room.
std::shared_ptr<Room> makeRoom(const RoomMaker& make, std::optional<std::uint64_t> seed = {});

/// The engine's side of a Room. It owns the room's parts, and runs the sequences that involve several of them: joining,
/// leaving and the tick. It calls the game's code, and so may throw. All that a room learns from outside comes through
/// the methods that take `now`, which is what lets a match be recorded.
class Host {
public:
    /// While one exists, its host is the one that is running on this thread.
    class Running {
    public:
        explicit Running(Host& host);
        Running(const Running&) = delete;
        Running& operator=(const Running&) = delete;
        ~Running();

        /// Null if there is none.
        static Host* host();

    private:
        Host* outer_;
    };

    static constexpr const char* stoppingReason = "the server is stopping";

    std::string recordingName;
    /// How many of a script's async methods have yet to end. They keep an empty room open for a while.
    int unfinishedCalls = 0;

    /// The options have the room's seed.
    Host(Room& room, const RoomOptions& options);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    /// Seats a player and calls Room::join(). Null if the room is full.
    RoomMember* admit(JoinRequest request, double now);
    RoomMember& addBot(std::string_view name) { return join(roster_.add({name}, RoomMember::Role::Bot)); }
    /// Null if the room has no place for another.
    RoomMember* addSpectator(const AccountPtr& account, std::string token);
    /// Welcomes a member on a new connection. False if `received` is more than was sent.
    bool connect(RoomMember& member, ClientConnection& connection, AccountPtr account, std::uint64_t received,
                 std::string_view guestKey, double now);
    /// Sends the room's state again to a member whose page was reloaded, and calls Room::rejoin().
    void restartAfterReload(RoomMember& member, double now);
    void receive(RoomMember& member, std::string_view packet, double now);
    /// The client's end of the connection has closed.
    void disconnect(RoomMember& member, CloseCode code, double now);
    void kick(RoomMember& member, std::string_view reason);
    /// Disconnects everybody. Room::leave() follows by the next snapshot.
    void dismissPlayers(double now);
    /// Gives the room the result of one of its requests for lasting data.
    void answer(std::uint64_t serial, StorageResult result, double now);

    /// Runs the ticks that are due, and sends their snapshots.
    void advance(double now, TickCount& count);
    void runTicks(int ticks, double now);
    /// Whether it has no player, and has finished with its lasting data.
    bool isOver() const;

    /// For a script, whose exceptions do not unwind the engine. Whoever runs the room then ends it.
    void fail(std::string_view cause);
    const std::string& failure() const { return failure_; }

    /// Starts to record, if the room's options ask for it.
    void startRecording(std::string_view game, std::string name);
    /// Null unless it is being recorded.
    MatchRecorder* recorder() const { return recorder_.get(); }

    Roster& roster() { return roster_; }
    Replicator& replicator() { return replicator_; }
    MessageSender& messages() { return messages_; }
    BodyController& bodies() { return bodies_; }
    StorageClient& storage() { return storage_; }
    MessageShapes& shapes() { return updates_.shapes; }

private:
    RoomMember& join(RoomMember& member);
    void addCompanion(RoomMember& leader, std::size_t place, std::string_view name, double now);
    void passOnFromDropped();
    void removeLeavers();
    void tick(double now);
    void record(const RoomMember& member, MatchEvent event, double now);

    Room& room_;
    RoomOptions options_;
    TickClock clock_;
    std::optional<double> advancedAt_;
    double tickedAt_ = 0;
    double occupiedAt_ = 0; // when it last had a player
    std::string failure_;
    bool hasFreshAnswer_ = false; // a script may yet act on it, before the next tick
    std::unique_ptr<MatchRecorder> recorder_;

    // Each part refers only to those above it.
    StorageClient storage_;
    Roster roster_{options_};
    Replicator replicator_;
    MessageSender messages_{roster_};
    BodyController bodies_{room_, roster_, replicator_};
    Inheritance inheritance_{roster_, replicator_, messages_};
    UploadHandler uploads_{roster_, replicator_, inheritance_};
    SnapshotSender snapshots_{options_, roster_, replicator_, messages_};
    UpdateHandler updates_{room_, options_, roster_, bodies_, uploads_, messages_, storage_};
};

} // namespace limner::net
