// The letters that a room sends to its clients.
#include "host/host.hpp"
#include "plain_text.hpp"

#include <utility>

namespace limner::net {
namespace {

ReliableMessage rosterMessage(const RoomMember& member, const RoomMember::Announced& announced) {
    const auto& [name, score, connected] = announced;
    return {ReliableMessage::Roster, member.id, "", name, {double(score), double(connected), double(member.bot)}};
}

bool isMessage(const ReliableMessage& reliable) {
    return reliable.kind == ReliableMessage::Chat || reliable.kind == ReliableMessage::Message;
}

} // namespace

/// The address of the player who caused a letter, or null if it is the room's own. A player's leaving counts as its
/// own, so that it follows the player's last messages.
AccountPtr Host::senderOf(const ReliableMessage& reliable) const {
    const RoomMember* author =
        isMessage(reliable) || reliable.kind == ReliableMessage::Left ? member(reliable.player) : nullptr;
    return author ? author->account : nullptr;
}

void Host::chargeOutbox(RoomMember& member) {
    if (const char* fault = member.outbox.updateCharge()) evict(member, CloseCode::TryLater, fault);
}

/// `message_` holds it, encoded.
void Host::deliver(RoomMember& to, const ReliableMessage& reliable, const AccountPtr& sender) {
    if (to.bot || to.leaving) return;
    isMessage(reliable) ? to.outbox.enqueueMessage(message_, sender) : to.outbox.enqueue(message_, sender);
    chargeOutbox(to);
}

void Host::resendJoinMessages(RoomMember& member) {
    for (const ReliableMessage& reliable : member.joinMessages) post(member, reliable);
}

void Host::post(RoomMember& to, const ReliableMessage& reliable) {
    message_.clear();
    encode(reliable, message_);
    if (&to == joining_ && !to.bot && reliable.kind == ReliableMessage::Message) to.joinMessages.push_back(reliable);
    deliver(to, reliable, senderOf(reliable));
}

void Host::broadcast(const ReliableMessage& reliable, const Player* except) {
    message_.clear();
    encode(reliable, message_);
    const AccountPtr sender = senderOf(reliable);
    for (const auto& member : members_)
        if (member.get() != except) deliver(*member, reliable, sender);
}

/// Tells a newcomer what the others know.
void Host::sendInitialState(RoomMember& member) {
    post(member, {ReliableMessage::Seat, member.id});
    for (const auto& other : members_)
        if (const auto& announced = other->announced) post(member, rosterMessage(*other, *announced));
    member.outbox.enqueueAll(values_);
    chargeOutbox(member);
}

void Host::announce(RoomMember& member) {
    if (member.announced && member.announced->name == member.name && member.announced->connected == member.connected) {
        if (std::exchange(member.announced->score, member.score) != member.score)
            broadcast({.kind = ReliableMessage::Score, .player = member.id, .numbers = {double(member.score)}});
        return;
    }
    member.name = plainText(member.name, limit::nameLength);
    broadcast(rosterMessage(
        member, member.announced.emplace(RoomMember::Announced{member.name, member.score, member.connected})));
}

std::string Host::set(std::string_view key, std::string_view value, PlayerId by) {
    const ReliableMessage reliable{ReliableMessage::Value, by, std::string(key), std::string(value)};
    if (std::string fault = reliable.fault(); !fault.empty()) return fault;
    if (by == 0 && value == values_.text(key)) return {};
    const bool wasSet = !values_.text(key).empty();
    const AccountPtr author = by == 0 ? nullptr : member(by)->account;
    if (std::string fault = values_.set(reliable.name, reliable.text, author); !fault.empty()) return fault;

    message_.clear();
    encode(reliable, message_);
    for (const auto& member : members_) {
        if (member->bot || member->leaving) continue;
        member->outbox.enqueueValue(reliable, message_, wasSet, author);
        chargeOutbox(*member);
    }
    return {};
}

} // namespace limner::net
