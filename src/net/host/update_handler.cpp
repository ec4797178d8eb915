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
    const bool plays = member.role != RoomMember::Role::Spectator;
    if (update.upload && plays) uploads_.receive(member, *update.upload, now, bodies_.updatedAt());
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
    if (plays) bodies_.applyInputs(member, update, now);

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
        if (!plays)
            messages_.sendNotice(member, "a message was dropped: a spectator can only watch");
        else if (!handleMessage(member, message, now))
            return refuse("that message is malformed");
    }
}

/// Returns false for a kind of message that only a room may send.
bool UpdateHandler::handleMessage(RoomMember& member, const ReliableMessage& message, double now) {
    switch (message.kind) {
    case ReliableMessage::Message: {
        const Message received{message.name, message.text, message.numbers, message.player, member.id, message.fields};
        if (std::string fault = shapes.fault(received); !fault.empty())
            messages_.sendNotice(member, std::move(fault));
        else
            room_.receive(member, received);
        return true;
    }
    case ReliableMessage::Companion: return handleCompanion(member, message, now);
    case ReliableMessage::Query: return handleQuery(member, message, now);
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
    messages_.sendNotice(member, fault);
    messages_.send(
        member, {ReliableMessage::Value, member.id, message.name, std::string(messages_.values().text(message.name))});
}

void UpdateHandler::handleChatOrName(RoomMember& member, const ReliableMessage& message, double now) {
    if (!member.chatLines.spend(1, now))
        return messages_.sendNotice(member, "some chat was dropped: a player may send two lines a second");
    const std::string line =
        plainText(message.text, message.kind == ReliableMessage::Chat ? limit::chatLength : limit::nameLength);
    if (line.empty()) return;
    if (message.kind == ReliableMessage::Chat) return room_.chat(member, line);
    if (member.isNamed) return messages_.sendNotice(member, "rename() does nothing: the player's token names it");
    // No queue may drop a new name, so each costs its address as much as the longest message.
    member.link.account->messageBytes.spend(limit::text, now);
    member.name = line;
    messages_.announce(member);
}

bool UpdateHandler::handleCompanion(RoomMember& member, const ReliableMessage& message, double now) const {
    const auto place = static_cast<std::size_t>(message.whole(0));
    if (place < 1 || place >= limit::localPlayers) return false;
    RoomMember* companion = member.companions[place - 1];
    if (message.whole(1) != 0)
        addCompanion(member, place, message.text, now);
    else if (companion)
        companion->leaving = true;
    return true;
}

bool UpdateHandler::handleQuery(RoomMember& member, const ReliableMessage& message, double now) {
    StorageRequest request;
    if (!decodeStorage(message.text, request) || !request.isRead() || message.numbers.size() != 2) return false;
    const auto answer = [this, id = member.id, serial = message.numbers[0]](const StorageResult& result) {
        ReliableMessage reply{.kind = ReliableMessage::Query, .numbers = {serial}};
        encodeStorage(result, reply.text);
        if (RoomMember* asker = roster_.find(id)) messages_.send(*asker, reply);
    };
    const bool isRanking = request.op == StorageRequest::Op::Rank;
    const RoomMember* subject = isRanking ? &member : roster_.find(static_cast<PlayerId>(message.whole(1)));
    request.identity = subject ? subject->identity : "";
    request.isPublic = true;
    if (!member.queries.spend(1, now))
        answer({.error = request.failure() + ": a client may make five reads a second"});
    else if (!isRanking && message.whole(1) != 0 && request.identity.empty())
        answer({}); // a bot, or a player who has left
    else
        storage_.ask(std::move(request), answer);
    return true;
}

} // namespace limner::net
