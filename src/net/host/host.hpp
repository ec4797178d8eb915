#pragma once

#include "host/room_member.hpp"
#include "tick_clock.hpp"

#include <limner/net/room.hpp>

namespace limner::net {

/// Its time does not tell how much of a guess was right.
bool sameSecret(std::string_view a, std::string_view b);

struct JoinRequest {
    std::string_view name;
    std::string identity;
    std::string credential;
    std::string token;
    std::shared_ptr<Ticket> ticket;
    AccountPtr account; ///< A bot has none.
};

/// A tick is late if it starts once the next is due, or is left out.
struct TickCount {
    std::uint64_t all = 0;
    std::uint64_t late = 0;
};

/// The engine's side of a Room: its seats and its clock (host.cpp), what its clients say (update_handler.cpp), and the
/// letters (message_sender.cpp) and snapshots (snapshot_sender.cpp) that they are sent. It calls the game's code, and
/// so may throw.
class Host {
public:
    /// Ends one of the room's lines.
    std::function<void(ClientConnection&, CloseCode, std::string_view reason)> hangUp;

    Host(Room& room, const RoomOptions& options);

    /// Null if the room is full.
    RoomMember* admit(JoinRequest request, double now);
    RoomMember& addBot(std::string_view name);
    /// The one whose seat a token holds, or null.
    RoomMember* findByToken(std::string_view token) const;
    /// Why the holder of a token was lately kicked, or null.
    const std::string* kickReason(std::string_view token) const;
    /// Welcomes a guest on a line, in place of any that it had. False if it cannot have received that much.
    bool connect(RoomMember& member, ClientConnection& connection, AccountPtr account, std::uint64_t received,
                 std::string_view guestKey, double now);
    /// Removes the components that its client shares.
    void removeOwnedEntities(RoomMember& member);
    /// Starts again with a guest whose client has lost all that it was told, and all that it shared.
    void restartAfterReload(RoomMember& member);
    void resendJoinMessages(RoomMember& member);
    /// Its line has ended. Unless it has left, its seat is kept.
    void disconnect(RoomMember& member, bool left, double now);
    /// Ends its line, and has it leave by the next snapshot.
    void evict(RoomMember& member, CloseCode code, std::string_view reason);
    void receive(RoomMember& member, std::string_view packet, double now);
    /// Runs the ticks that are due, and sends their snapshots.
    void advance(double now, TickCount& count);

    int seated() const { return seated_; }
    const std::string& mode() const { return mode_; }
    bool isLocked() const { return locked_; }
    void lock(bool locked);
    int seats() const { return options_.seats; }
    const std::vector<std::unique_ptr<RoomMember>>& members() const { return members_; }
    /// Null if it has left.
    RoomMember* member(PlayerId id) const;
    Replicator& replicator() { return replicator_; }

    /// One tick of a guest's controls.
    void steer(RoomMember& member, const Controls& controls);
    void rewind(const RoomMember& member, const std::function<void(const Group<>&)>& judge);
    /// Tells everybody what has changed in a player.
    void announce(RoomMember& member);
    void post(RoomMember& to, const ReliableMessage& message);
    void broadcast(const ReliableMessage& message, const Player* except = nullptr);
    /// Returns why not, if it cannot.
    std::string set(std::string_view key, std::string_view value, PlayerId by);
    std::string_view value(std::string_view key) const { return values_.text(key); }

private:
    struct Kick {
        std::string token;
        std::string reason;
        double time = 0;
    };

    RoomMember& addMember(JoinRequest request, bool bot);
    std::uint32_t sourceFor(const AccountPtr& account) const;
    void freeSurplusSeat(const AccountPtr& request);
    void chargeRoom();
    void removeLeavers();
    void updateMembers(double now);
    void tick(double now);
    void idle(RoomMember& member, double now);
    void followBody(RoomMember& member);

    void handleInputs(RoomMember& member, const Update::Steering& steering, double now);
    bool handleMessage(RoomMember& member, const ReliableMessage& message, double now);
    void handleValue(RoomMember& member, const ReliableMessage& message);
    void handleChatOrName(RoomMember& member, const ReliableMessage& message, double now);
    void handleUpload(RoomMember& member, const Update::Upload& upload, double now);
    void disconnectFlooder(RoomMember& member, std::string_view reason, double now);

    AccountPtr senderOf(const ReliableMessage& message) const;
    void deliver(RoomMember& to, const ReliableMessage& message, const AccountPtr& sender);
    void chargeOutbox(RoomMember& member);
    void sendInitialState(RoomMember& member);

    void publish();
    void sendSnapshots(std::uint64_t turn, double now);
    void sendSnapshot(RoomMember& member, double now);
    void sendLastMessages(RoomMember& member);
    void send(RoomMember& member, const Snapshot& snapshot);

    Room& room_;
    RoomOptions options_;
    TickClock clock_;
    std::optional<double> advancedAt_;
    std::uint64_t publishedTick_ = 0;
    std::uint64_t turns_ = 0; // the ticks over which that snapshot is sent
    std::uint64_t updatedTick_ = 0;
    double updatedAt_ = 0;

    std::vector<std::unique_ptr<RoomMember>> members_; // in the order of their ids
    PlayerId lastId_ = 0;
    const RoomMember* joining_ = nullptr; // during its Room::join()
    int seated_ = 0;
    std::string mode_;
    bool locked_ = false;
    Charge roomCharge_;
    std::vector<Kick> kicks_; // for those who may not have heard
    Replicator replicator_;
    ValueStore values_;

    // Working memory.
    std::string message_;
    std::string entities_;
    std::string packet_;
    EntityList uploaded_;
    std::vector<RoomMember::OwnedEntity> ownedEntities_;
};

} // namespace limner::net
