#include "host/inheritance.hpp"

#include <algorithm>

namespace limner::net {
namespace {

/// In seconds. A player whose page is hidden claims nothing.
constexpr double offerTime = 1.5;
constexpr int mostOffers = 20;

} // namespace

void Inheritance::bequeath(RoomMember& member) {
    for (RoomMember::OwnedEntity& owned : member.ownedEntities) {
        ReplicatedEntity* entity = replicator_.find(owned.entity);
        if (!entity || !entity->live.has(EntityState::passesOnFlag)) continue;
        entity->playout = nullptr;
        entity->path.clear();
        offers_.push_back({entity->id});
        owned = {owned.id};
        tellLoss(member, owned.id);
    }
}

void Inheritance::tellLoss(RoomMember& member, EntityId ownId) {
    messages_.send(member, {.kind = ReliableMessage::PassedOn, .numbers = {static_cast<double>(ownId)}});
}

EntityId Inheritance::claim(std::int32_t key) {
    const auto found = std::find_if(offers_.begin(), offers_.end(),
                                    [key](const Offer& each) { return static_cast<std::int32_t>(each.entity) == key; });
    if (found == offers_.end()) return 0;
    const EntityId id = found->entity;
    offers_.erase(found);
    return id;
}

void Inheritance::update(double now) {
    std::erase_if(offers_, [&](Offer& offer) {
        if (offer.heir != 0 && now - offer.since < offerTime) return false;
        const RoomMember* next = roster_.nextConnected(offer.heir);
        if (!next) next = roster_.nextConnected();
        if (!next) return false;
        ReplicatedEntity& entity = *replicator_.find(offer.entity);
        offer = {offer.entity, next->id, now, offer.refusals + 1};
        entity.clientOwned = offer.refusals <= mostOffers;
        entity.live.numbers[field::Owner] = static_cast<std::int32_t>(next->id);
        entity.live.numbers[field::Flags] |= EntityState::offeredFlag;
        return !entity.clientOwned;
    });
}

} // namespace limner::net
