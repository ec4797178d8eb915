// What a room's clients say. None of it is trusted.
#include "host/host.hpp"
#include "host/spare_capacity.hpp"
#include "plain_text.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {

void Host::receive(RoomMember& member, std::string_view packet, double now) {
    const auto refuse = [&](std::string_view why) { evict(member, CloseCode::Broken, why); };
    Update update;
    if (!decode(packet, update)) return refuse("that packet is malformed");
    if (update.received && !member.outbox.confirm(*update.received))
        return refuse("that is a receipt for what was not sent");
    if ((update.view || update.upload) && !options_.trustsClients)
        return refuse("this room does not trust its clients");
    member.welcomed = true;
    if (update.upload) handleUpload(member, *update.upload, now);
    if (!member.link.connection) return;

    if (update.ping) {
        member.link.ping = update.ping;
        member.link.pingedAt = now;
    }
    if (update.view) {
        const auto [x, y, width, height] = *update.view;
        member.interest.area =
            Extent::around({x + width / 2.0, y + height / 2.0}, Point{width / 2.0, height / 2.0} + options_.sight);
    }
    if (update.steering) handleInputs(member, *update.steering, now);

    ReliableMessage reliable;
    for (std::string_view messages = update.messages.value_or(""); !messages.empty() && member.link.connection;) {
        const std::size_t before = messages.size();
        if (!takeMessage(messages, reliable)) return refuse("that letter is malformed");
        const std::size_t size = before - messages.size();
        const auto cost = static_cast<double>(size + messageOverhead);
        if (!member.messageBytes.spend(cost, now))
            return disconnectFlooder(member, "messages and values may come at 32 kB a second", now);
        member.link.account->messageBytes.spend(cost, now);
        member.outbox.noteReceived(size);
        if (!handleMessage(member, reliable, now)) return refuse("that letter is malformed");
    }
}

/// A stall can make an honest client look like a flood, so its seat is kept.
void Host::disconnectFlooder(RoomMember& member, std::string_view reason, double now) {
    hangUp(*member.link.connection, CloseCode::Flood, reason);
    disconnect(member, false, now);
}

void Host::handleInputs(RoomMember& member, const Update::Steering& steering, double now) {
    member.link.digest = steering.digest;
    for (const Input& input : steering.inputs) {
        ++member.link.inputs;
        if (member.leaving || !member.steps.spend(1, now)) continue;
        member.steeredAt = now;
        member.stepsOwed = std::max(member.stepsOwed - 1, 0.0);
        member.inputClock += room_.deltaTime();
        member.moment = input.numbers[Input::Moment];
        steer(member, input.controls(member.controls.buttons));
    }
}

bool Host::handleMessage(RoomMember& member, const ReliableMessage& reliable, double now) {
    switch (reliable.kind) {
    case ReliableMessage::Message:
        room_.receive(member, {reliable.name, reliable.text, reliable.numbers, reliable.player, member.id});
        return true;
    case ReliableMessage::Value: handleValue(member, reliable); return true;
    case ReliableMessage::Chat:
    case ReliableMessage::Name: handleChatOrName(member, reliable, now); return true;
    default: return false;
    }
}

void Host::handleValue(RoomMember& member, const ReliableMessage& reliable) {
    const std::string fault = options_.trustsClients ? set(reliable.name, reliable.text, member.id)
                                                     : "set() does nothing here: this room does not trust its clients";
    if (fault.empty()) return;
    post(member, {.kind = ReliableMessage::Notice, .text = fault});
    post(member, {ReliableMessage::Value, member.id, reliable.name, std::string(value(reliable.name))});
}

void Host::handleChatOrName(RoomMember& member, const ReliableMessage& reliable, double now) {
    if (!member.chatLines.spend(1, now))
        return post(member, {.kind = ReliableMessage::Notice,
                             .text = "some chat was dropped: a player may send two lines a second"});
    const std::string line =
        plainText(reliable.text, reliable.kind == ReliableMessage::Chat ? limit::chatLength : limit::nameLength);
    if (line.empty()) return;
    if (reliable.kind == ReliableMessage::Chat) return room_.chat(member, line);
    if (member.isNamed)
        return post(member,
                    {.kind = ReliableMessage::Notice, .text = "rename() does nothing: the player's token names it"});
    // No queue may drop a new name, so each costs its address as much as the longest message.
    member.link.account->messageBytes.spend(limit::text, now);
    member.name = line;
    announce(member);
}

void Host::handleUpload(RoomMember& member, const Update::Upload& upload, double now) {
    const double time = static_cast<double>(upload.clock) / 1000;
    if (time < member.uploadClock ||
        !decodeDelta(upload.entities, member.link.uploaded, uploaded_, limit::ownedEntities))
        return evict(member, CloseCode::Broken, "those shared components are malformed");
    double added = 0;
    std::size_t growth = 0;
    forEachOfBoth(member.ownedEntities, uploaded_, [&](const RoomMember::OwnedEntity* owned, const Entity* entity) {
        added += owned ? 0 : 1;
        const std::size_t cost = entity ? Replicator::costOf(entity->state) : 0;
        growth += cost - std::min(cost, owned ? owned->cost : 0);
    });
    if (!member.uploads.spend(1, now) || !member.spawns.spend(added, now))
        return disconnectFlooder(member, "a client may share 1,000 new components a second, in 50 offers", now);
    if (growth > 0 && !member.account->memory.hasRoomFor(growth))
        return disconnectFlooder(member, "the components that this address shares take too much of the server's memory",
                                 now);
    member.uploadPlayout.noteArrival(now - updatedAt_, std::exchange(member.uploadClock, time));

    // The first offer of a connection has them all, so those that it had before it resumed are found again.
    ownedEntities_.clear();
    forEachOfBoth(member.ownedEntities, uploaded_, [&](const RoomMember::OwnedEntity* owned, Entity* entity) {
        if (!entity) return replicator_.removeAfterPlayout(owned->entity);
        Numbers& numbers = entity->state.numbers;
        numbers[field::Owner] = static_cast<std::int32_t>(member.id);
        numbers[field::Key] = static_cast<std::int32_t>(entity->id);
        numbers[field::Flags] &= ~EntityState::bodyFlag;
        const EntityId id =
            owned ? owned->entity
                  : replicator_.addClientEntity(member.uploadPlayout, *member.account, member.interest.source);
        ownedEntities_.push_back({entity->id, id, Replicator::costOf(entity->state)});
        replicator_.recordUpload(id, entity->state, time);
    });
    member.ownedEntities = ownedEntities_;
    member.link.uploaded = uploaded_;
    freeSpareCapacity(member.link.uploaded);
}

} // namespace limner::net
