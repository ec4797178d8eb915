#pragma once

#include "host/roster.hpp"
#include "host/value_store.hpp"

namespace limner::net {

/// Queues a room's reliable messages in its members' outboxes, and keeps the room's values. A member whose outbox
/// overflows is evicted.
class MessageSender {
public:
    explicit MessageSender(const Roster& roster) : roster_(roster) {}

    void send(RoomMember& to, const ReliableMessage& message);
    void broadcast(const ReliableMessage& message, const Player* except = nullptr);
    /// Tells everybody of any change in a member's name, score, team or connection.
    void announce(RoomMember& member);
    void announceAll();
    /// Sends a member its id, the other players and the values.
    void sendInitialState(RoomMember& member);
    /// Tells a client who is at one of its places, from 1.
    void sendCompanion(RoomMember& leader, std::size_t place);
    /// The client reports the text, for the game's author.
    void sendNotice(RoomMember& to, std::string text);

    /// From now on, keeps the game's messages to this member, or to none if it is null. Returns the previous member.
    const RoomMember* recordJoinMessages(const RoomMember* member) { return std::exchange(joining_, member); }
    void resendJoinMessages(RoomMember& member);

    /// Sets a value and sends it to everybody. `by` is 0 for the room. Returns an error message, or an empty string.
    std::string set(std::string_view key, std::string_view value, PlayerId by);
    const ValueStore& values() const { return values_; }

    /// Charges the outbox's memory to the member's address, and evicts a member who is too far behind.
    void chargeOutbox(RoomMember& member) const;

private:
    std::string_view encoded(const ReliableMessage& message);
    AccountPtr senderOf(const ReliableMessage& message) const;
    void enqueue(RoomMember& to, std::string_view bytes, bool mayDrop, const AccountPtr& sender) const;

    const Roster& roster_;
    ValueStore values_;
    const RoomMember* joining_ = nullptr;
    std::string buffer_;
};

} // namespace limner::net
