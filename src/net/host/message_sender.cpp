#include "host/message_sender.hpp"

#include "plain_text.hpp"

#include <utility>

namespace limner::net {
namespace {

ReliableMessage rosterMessage(const RoomMember& member, const RoomMember::Announced& announced) {
    const auto& [name, score, connected, team] = announced;
    ReliableMessage message{
        ReliableMessage::Roster, member.id, "", name, {double(score), double(connected), double(member.bot)}};
    if (team != 0) message.numbers.push_back(team);
    return message;
}

/// Chat and the game's own messages may be dropped under a flood. The engine's may not.
bool isDroppable(const ReliableMessage& message) {
    return message.kind == ReliableMessage::Chat || message.kind == ReliableMessage::Message;
}

} // namespace

/// The view lasts until the next call.
std::string_view MessageSender::encoded(const ReliableMessage& message) {
    buffer_.clear();
    encode(message, buffer_);
    return buffer_;
}

/// The address of the player who caused a message, or null for the room. A Left message counts as the leaving player's,
/// so that it stays behind that player's last messages.
AccountPtr MessageSender::senderOf(const ReliableMessage& message) const {
    const RoomMember* author =
        isDroppable(message) || message.kind == ReliableMessage::Left ? roster_.find(message.player) : nullptr;
    return author ? author->account : nullptr;
}

void MessageSender::chargeOutbox(RoomMember& member) const {
    if (const char* fault = member.outbox.updateCharge()) roster_.evict(member, CloseCode::TryLater, fault);
}

void MessageSender::enqueue(RoomMember& to, std::string_view bytes, bool mayDrop, const AccountPtr& sender) const {
    if (!to.hasLink() || to.leaving) return;
    mayDrop ? to.outbox.enqueueDroppable(bytes, sender) : to.outbox.enqueue(bytes, sender);
    chargeOutbox(to);
}

void MessageSender::send(RoomMember& to, const ReliableMessage& message) {
    if (&to == joining_ && !to.bot && message.kind == ReliableMessage::Message) to.joinMessages.push_back(message);
    enqueue(to.leader ? *to.leader : to, encoded(message), isDroppable(message), senderOf(message));
}

void MessageSender::broadcast(const ReliableMessage& message, const Player* except) {
    const std::string_view bytes = encoded(message);
    const AccountPtr sender = senderOf(message);
    roster_.forClients([&](RoomMember& member) {
        if (&member != except) enqueue(member, bytes, isDroppable(message), sender);
    });
}

void MessageSender::announce(RoomMember& member) {
    if (member.announced && member.announced->name == member.name && member.announced->connected == member.connected &&
        member.announced->team == member.team) {
        if (std::exchange(member.announced->score, member.score) != member.score)
            broadcast({.kind = ReliableMessage::Score, .player = member.id, .numbers = {double(member.score)}});
        return;
    }
    member.name = plainText(member.name, limit::nameLength);
    broadcast(rosterMessage(member, member.announced.emplace(RoomMember::Announced{member.name, member.score,
                                                                                   member.connected, member.team})));
}

void MessageSender::announceAll() {
    for (const auto& member : roster_.members()) announce(*member);
}

void MessageSender::sendInitialState(RoomMember& member) {
    send(member, {ReliableMessage::Seat, member.id});
    for (const auto& other : roster_.members())
        if (const auto& announced = other->announced) send(member, rosterMessage(*other, *announced));
    for (std::size_t n = 0; n < member.companions.size(); ++n)
        if (member.companions[n]) sendCompanion(member, n + 1);
    member.outbox.enqueueAll(values_);
    chargeOutbox(member);
}

void MessageSender::sendCompanion(RoomMember& leader, std::size_t place) {
    const RoomMember* companion = leader.companions[place - 1];
    const PlayerId id = companion && !companion->leaving ? companion->id : 0;
    send(leader, {.kind = ReliableMessage::Companion, .player = id, .numbers = {static_cast<double>(place)}});
}

void MessageSender::sendNotice(RoomMember& to, std::string text) {
    send(to, {.kind = ReliableMessage::Notice, .text = std::move(text)});
}

void MessageSender::resendJoinMessages(RoomMember& member) {
    for (const ReliableMessage& message : member.joinMessages) send(member, message);
}

std::string MessageSender::set(std::string_view key, std::string_view value, PlayerId by) {
    const ReliableMessage message{ReliableMessage::Value, by, std::string(key), std::string(value)};
    if (std::string fault = message.fault(); !fault.empty()) return fault;
    if (by == 0 && value == values_.text(key)) return {};
    const bool wasSet = !values_.text(key).empty();
    const AccountPtr author = by == 0 ? nullptr : roster_.find(by)->account;
    if (std::string fault = values_.set(message.name, message.text, author); !fault.empty()) return fault;

    const std::string_view bytes = encoded(message);
    roster_.forClients([&](RoomMember& member) {
        if (member.leaving) return;
        member.outbox.enqueueValue(message, bytes, wasSet, author);
        chargeOutbox(member);
    });
    return {};
}

} // namespace limner::net
