#pragma once

#include "host/message_sender.hpp"
#include "host/replicator.hpp"

namespace limner::net {

/// Writes all the packets that a room sends: each connection's welcome, and then snapshots at a rate that it can take.
class SnapshotSender {
public:
    SnapshotSender(const RoomOptions& options, const Roster& roster, Replicator& replicator, MessageSender& messages)
        : options_(options), roster_(roster), replicator_(replicator), messages_(messages) {}

    void sendWelcome(RoomMember& member, std::string_view guestKey);
    /// After each tick: takes a snapshot if one is due, and sends it to the members whose turn it is.
    void update(std::uint64_t tick, double now);
    /// Flushes the reliable messages of a connected member who is about to be kicked.
    void sendLastMessages(RoomMember& member);

private:
    void publish(std::uint64_t tick);
    void sendSnapshots(std::uint64_t turn, double now);
    void sendSnapshot(RoomMember& member, double now);
    void updateInterest(RoomMember& member) const;
    void send(RoomMember& member, const Snapshot& snapshot);

    const RoomOptions& options_;
    const Roster& roster_;
    Replicator& replicator_;
    MessageSender& messages_;
    std::uint64_t turns_ = 0; // the number of ticks over which that snapshot is sent

    // Reused buffers.
    std::string entities_;
    std::string packet_;
    std::vector<Correction> bodies_;
};

} // namespace limner::net
