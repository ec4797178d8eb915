#pragma once

#include "host/snapshot_sender.hpp"
#include "host/update_handler.hpp"
#include "tick_clock.hpp"

namespace limner::net {

/// A tick is late if it is skipped, or starts after the next is due.
struct TickCount {
    std::uint64_t all = 0;
    std::uint64_t late = 0;
};

/// The engine's side of a Room. It owns the room's parts, and runs the sequences that involve several of them: joining,
/// leaving and the tick. It calls the game's code, and so may throw.
class Host {
public:
    Host(Room& room, const RoomOptions& options);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    /// Seats a player and calls Room::join(). Null if the room is full.
    RoomMember* admit(JoinRequest request, double now);
    RoomMember& addBot(std::string_view name) { return join({name}, true); }
    /// Welcomes a member on a new connection. False if `received` is more than was sent.
    bool connect(RoomMember& member, ClientConnection& connection, AccountPtr account, std::uint64_t received,
                 std::string_view guestKey, double now);
    /// Sends the room's state again to a member whose page was reloaded, and calls Room::rejoin().
    void restartAfterReload(RoomMember& member);
    void kick(RoomMember& member, std::string_view reason);

    /// Runs the ticks that are due, and sends their snapshots.
    void advance(double now, TickCount& count);
    /// See Room::rewind().
    void rewind(const RoomMember& member, const std::function<void(const Group<>&)>& judge);

    Roster& roster() { return roster_; }
    Replicator& replicator() { return replicator_; }
    MessageSender& messages() { return messages_; }
    BodyController& bodies() { return bodies_; }
    UploadHandler& uploads() { return uploads_; }
    UpdateHandler& updates() { return updates_; }

private:
    RoomMember& join(JoinRequest request, bool isBot);
    void removeLeavers();
    void tick(double now);

    Room& room_;
    RoomOptions options_;
    TickClock clock_;
    std::optional<double> advancedAt_;

    // Each part refers only to those above it.
    Roster roster_{options_};
    Replicator replicator_{room_};
    MessageSender messages_{roster_};
    BodyController bodies_{room_, roster_, replicator_};
    UploadHandler uploads_{roster_, replicator_};
    SnapshotSender snapshots_{options_, roster_, replicator_, messages_};
    UpdateHandler updates_{room_, options_, roster_, bodies_, uploads_, messages_};
};

} // namespace limner::net
