#include "host/upload_handler.hpp"

#include "host/spare_capacity.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {

/// Returns false, and disconnects the member, if `uploaded_` is over a limit.
bool UploadHandler::checkLimits(RoomMember& member, double now) {
    double added = 0;
    std::size_t growth = 0;
    forEachOfBoth(member.ownedEntities, uploaded_, [&](const RoomMember::OwnedEntity* owned, const Entity* entity) {
        added += owned ? 0 : 1;
        const std::size_t cost = entity ? Replicator::costOf(entity->state) : 0;
        growth += cost - std::min(cost, owned ? owned->cost : 0);
    });
    const char* problem = nullptr;
    if (!member.uploads.spend(1, now) || !member.spawns.spend(added, now))
        problem = "a client may share 1,000 new components a second, in 50 offers";
    else if (growth > 0 && !member.account->memory.hasRoomFor(growth))
        problem = "the components that this address shares take too much of the server's memory";
    if (problem) roster_.disconnectFlooder(member, problem, now);
    return !problem;
}

EntityId UploadHandler::admit(RoomMember& member, const Entity& entity) {
    const std::int32_t claimed = entity.state.numbers[field::Key];
    const bool isClaim = claimed != 0 && entity.state.has(EntityState::passesOnFlag);
    const EntityId id = isClaim ? inheritance_.claim(claimed) : replicator_.addClientEntity();
    if (id == 0)
        inheritance_.tellLoss(member, entity.id);
    else
        replicator_.assignClient(id, member.uploadPlayout, *member.account, member.interest.source);
    return id;
}

void UploadHandler::receive(RoomMember& member, const Update::Upload& upload, double now, double playedAt) {
    const double time = static_cast<double>(upload.clock) / 1000;
    if (time < member.uploadClock ||
        !decodeDelta(upload.entities, member.link.uploaded, uploaded_, limit::ownedEntities))
        return roster_.evict(member, CloseCode::Broken, "those shared components are malformed");
    if (!checkLimits(member, now)) return;
    member.uploadPlayout.noteArrival(now - playedAt, std::exchange(member.uploadClock, time));

    // A connection's first upload is complete, so the entities from before a resume are matched by their ids.
    ownedEntities_.clear();
    forEachOfBoth(member.ownedEntities, uploaded_, [&](const RoomMember::OwnedEntity* owned, Entity* entity) {
        if (!entity && owned->entity != 0) replicator_.removeAfterPlayout(owned->entity);
        if (!entity) return;
        const EntityId id = owned ? owned->entity : admit(member, *entity);
        Numbers& numbers = entity->state.numbers;
        numbers[field::Owner] = static_cast<std::int32_t>(member.id);
        numbers[field::Key] = static_cast<std::int32_t>(entity->id);
        numbers[field::Flags] &= ~(EntityState::bodyFlag | EntityState::shotFlag | EntityState::offeredFlag);
        ownedEntities_.push_back({entity->id, id, Replicator::costOf(entity->state)});
        if (id != 0) replicator_.recordUpload(id, entity->state, time);
    });
    member.ownedEntities = ownedEntities_;
    member.link.uploaded = uploaded_;
    freeSpareCapacity(member.link.uploaded);
}

void UploadHandler::removeAll(RoomMember& member) {
    inheritance_.bequeath(member);
    replicator_.removeAllOf(member.uploadPlayout);
    member.ownedEntities.clear();
}

void UploadHandler::restart(RoomMember& member) {
    removeAll(member);
    member.uploadClock = 0;
    member.uploadPlayout = Playout();
}

} // namespace limner::net
