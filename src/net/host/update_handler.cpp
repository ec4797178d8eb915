#include "host/update_handler.hpp"

#include "plain_text.hpp"

#include <utility>

namespace limner::net {

void UpdateHandler::receive(RoomMember& member, std::string_view packet, double now) {
    const auto refuse = [&](std::string_view why) { roster_.evict(member, CloseCode::Broken, why); };
    Update update;
    if (!decode(packet, update)) return refuse("that packet is malformed");
    if (update.received && !member.outbox.confirm(*update.received))
        return refuse("that is a receipt for what was not sent");
    if ((update.view || update.upload) && !options_.trustsClients)
        return refuse("this room does not trust its clients");
    member.welcomed = true;
    if (update.upload) uploads_.receive(member, *update.upload, now, bodies_.updatedAt());
    if (!member.link.connection) return;

    if (update.ping) {
        member.link.ping = update.ping;
        member.link.pingedAt = now;
    }
    if (update.view) {
        const auto [x, y, width, height] = *update.view;
        member.interest.area =
            Aabb::around({x + width / 2.0, y + height / 2.0}, Point{width / 2.0, height / 2.0} + options_.sight);
    }
    if (update.steering) bodies_.applyInputs(member, *update.steering, now);

    ReliableMessage message;
    for (std::string_view messages = update.messages.value_or(""); !messages.empty() && member.link.connection;) {
        const std::size_t before = messages.size();
        if (!takeMessage(messages, message)) return refuse("that message is malformed");
        const std::size_t size = before - messages.size();
        const auto cost = static_cast<double>(size + messageOverhead);
        if (!member.messageBytes.spend(cost, now))
            return roster_.disconnectFlooder(member, "messages and values may come at 32 kB a second", now);
        member.link.account->messageBytes.spend(cost, now);
        member.outbox.noteReceived(size);
        if (!handleMessage(member, message, now)) return refuse("that message is malformed");
    }
}

/// Returns false for a kind of message that only a room may send.
bool UpdateHandler::handleMessage(RoomMember& member, const ReliableMessage& message, double now) {
    switch (message.kind) {
    case ReliableMessage::Message:
        room_.receive(member, {message.name, message.text, message.numbers, message.player, member.id});
        return true;
    case ReliableMessage::Value: handleValue(member, message); return true;
    case ReliableMessage::Chat:
    case ReliableMessage::Name: handleChatOrName(member, message, now); return true;
    default: return false;
    }
}

void UpdateHandler::handleValue(RoomMember& member, const ReliableMessage& message) {
    const std::string fault = options_.trustsClients ? messages_.set(message.name, message.text, member.id)
                                                     : "set() does nothing here: this room does not trust its clients";
    if (fault.empty()) return;
    sendNotice(member, fault);
    messages_.send(
        member, {ReliableMessage::Value, member.id, message.name, std::string(messages_.values().text(message.name))});
}

void UpdateHandler::handleChatOrName(RoomMember& member, const ReliableMessage& message, double now) {
    if (!member.chatLines.spend(1, now))
        return sendNotice(member, "some chat was dropped: a player may send two lines a second");
    const std::string line =
        plainText(message.text, message.kind == ReliableMessage::Chat ? limit::chatLength : limit::nameLength);
    if (line.empty()) return;
    if (message.kind == ReliableMessage::Chat) return room_.chat(member, line);
    if (member.isNamed) return sendNotice(member, "rename() does nothing: the player's token names it");
    // No queue may drop a new name, so each costs its address as much as the longest message.
    member.link.account->messageBytes.spend(limit::text, now);
    member.name = line;
    messages_.announce(member);
}

void UpdateHandler::sendNotice(RoomMember& member, std::string text) {
    messages_.send(member, {.kind = ReliableMessage::Notice, .text = std::move(text)});
}

} // namespace limner::net
