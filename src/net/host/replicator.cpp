#include "host/replicator.hpp"

#include "component_access.hpp"
#include "host/spare_capacity.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

/// Attached to a shared component, to find its entity.
struct Membership {
    EntityId id = 0;
};

std::int32_t quantised(double pixels) {
    return roundToInt32(pixels * EntityState::perPixel);
}

} // namespace

const ReplicatedEntity* Replicator::find(EntityId id) const {
    const auto found = std::lower_bound(ids_.begin(), ids_.end(), id);
    return found != ids_.end() && *found == id ? entities_[found - ids_.begin()].get() : nullptr;
}

ReplicatedEntity& Replicator::add() {
    ReplicatedEntity& entity = *entities_.emplace_back(std::make_unique<ReplicatedEntity>());
    entity.id = ids_.emplace_back(++lastId_);
    return entity;
}

EntityId Replicator::share(Component& component) {
    EntityId& id = component.data<Membership>().id;
    if (const ReplicatedEntity* entity = find(id); entity && entity->component.get() == &component) return id;
    ReplicatedEntity& entity = add();
    hasComponents_ = true;
    entity.component = component;
    entity.shared = &shared(component);
    // A copy of a shared component, or one that was destroyed, still names its old owner.
    if (entity.shared->id != 0) entity.shared->owner = 0;
    entity.shared->id = static_cast<std::uint32_t>(entity.id);
    ComponentAccess::setSharedScenery(component, true);
    return id = entity.id;
}

void Replicator::shareShot(Component& shot, const Playout* playout) {
    ReplicatedEntity& entity = *find(share(shot));
    entity.isShot = true;
    entity.playout = playout;
    ComponentAccess::setSharedScenery(shot, false);
}

PlayerId Replicator::assignBody(EntityId id, PlayerId player, const Playout* playout) {
    ReplicatedEntity* entity = find(id);
    if (!entity) return 0;
    entity->playout = playout;
    entity->path.clear();
    entity->isShot = false;
    if (entity->component) {
        entity->shared->owner = player;
        ComponentAccess::setDriver(*entity->component, player == 0 ? Driver::Ticks
                                                       : playout   ? Driver::Player
                                                                   : Driver::Bot);
        ComponentAccess::setSharedScenery(*entity->component, player == 0);
    }
    return std::exchange(entity->bodyOf, player);
}

void Replicator::release(EntityId id, PlayerId player) {
    if (const ReplicatedEntity* entity = find(id); entity && entity->bodyOf == player) assignBody(id, 0, nullptr);
}

void Replicator::releaseShots(const Playout& playout) {
    for (const auto& entity : entities_)
        if (entity->playout == &playout) entity->playout = nullptr;
}

void Replicator::recordStep(EntityId id, double time) {
    ReplicatedEntity* entity = find(id);
    if (!entity || !entity->component) return;
    // Each input closes a tick of its own, or several together would look like a teleport.
    constexpr double jumpLength = 32;
    ComponentAccess::endMotion(*entity->component, jumpLength, false);
    if (ComponentAccess::teleported(*entity->component)) entity->live.countTeleport();
    if (!entity->playout) return;
    entity->captureNumbers();
    entity->extendPath(time);
}

void Replicator::recordShot(Component& shot, double time, Point step) {
    ReplicatedEntity* entity = find(shot.data<Membership>().id);
    if (!entity) return;
    entity->live.numbers[field::StepX] = quantised(step.x);
    entity->live.numbers[field::StepY] = quantised(step.y);
    // It may be destroyed before any snapshot.
    if (entity->since == 0) entity->live.captureRecord(shot, *entity->shared);
    recordStep(entity->id, time);
}

void Replicator::shiftPath(EntityId id, Point from, Point to) {
    ReplicatedEntity* entity = find(id);
    if (!entity) return;
    for (auto& [time, numbers] : entity->path) {
        numbers[field::X] = wrappingAdd(numbers[field::X], wrappingSubtract(quantised(to.x), quantised(from.x)));
        numbers[field::Y] = wrappingAdd(numbers[field::Y], wrappingSubtract(quantised(to.y), quantised(from.y)));
    }
}

void Replicator::recordTick() {
    for (const auto& entity : entities_)
        if (const Component* c = entity->component.get(); c && c->world() && ComponentAccess::teleported(*c))
            entity->live.countTeleport();
}

void Replicator::destroyAll() {
    for (const auto& entity : entities_)
        if (entity->component) entity->component->destroy();
}

EntityId Replicator::addClientEntity() {
    ReplicatedEntity& entity = add();
    entity.clientOwned = true;
    return entity.id;
}

void Replicator::assignClient(EntityId id, const Playout& playout, Account& account, std::uint32_t source) {
    ReplicatedEntity& entity = *find(id);
    entity.source = source;
    entity.charge = account.charge(&Account::memory);
    entity.playout = &playout;
}

void Replicator::recordUpload(EntityId id, const EntityState& state, double time) {
    ReplicatedEntity& entity = *find(id);
    entity.live = state;
    entity.charge.set(costOf(state));
    entity.extendPath(time);
}

void Replicator::removeAfterPlayout(EntityId id) {
    find(id)->removing = true;
}

void Replicator::removeAllOf(const Playout& playout) {
    for (const auto& entity : entities_)
        if (entity->playout == &playout) entity->clientOwned = false;
}

void Replicator::publish(std::uint64_t tick, const std::function<int(PlayerId)>& teamOf) {
    publishedTick_ = tick;
    std::erase_if(entities_, [](const auto& entity) { return entity->hasEnded(); });

    freeSpareCapacity(entities_);
    freeSpareCapacity(ids_);
    ids_.clear();
    scenery_.clear();
    withHiddenFields_.clear();
    encoder_.begin();
    for (const auto& entity : entities_) {
        ids_.push_back(entity->id);
        if (entity->isEarly()) continue;
        const bool isNew = entity->since == 0;
        const EntityState before = entity->advance(encoder_.number());
        const EntityState& shown = entity->shown;
        const bool hasAuthor = entity->clientOwned && !shown.has(EntityState::offeredFlag);
        encoder_.add(
            entity->id, isNew ? nullptr : &before, shown,
            {.author = hasAuthor ? static_cast<PlayerId>(shown.numbers[field::Owner]) : 0, .source = entity->source});

        const Component* c = entity->component.get();
        if (!c) continue;
        if (c->solid != Solid::No && ComponentAccess::isSharedScenery(*c) && !shown.has(EntityState::pushableFlag))
            scenery_.push_back(entity.get());
        if (entity->shownHidden || !entity->shared->teamFields.empty() || !entity->shared->ownerFields.empty())
            withHiddenFields_.push_back(entity.get());
    }
    publishHidden(Audience::Team, teamOf);
    publishHidden(Audience::Owner, teamOf);
}

void Replicator::publishHidden(Audience audience, const std::function<int(PlayerId)>& teamOf) {
    for (ReplicatedEntity* entity : withHiddenFields_) {
        if (!entity->shownHidden) entity->shownHidden = std::make_unique<std::array<EntityState, 2>>();
        Shared& record = *entity->shared;
        EntityState& shown = (*entity->shownHidden)[audience == Audience::Team ? 0 : 1];
        const EntityState before = std::exchange(shown, {.named = fieldsFor(audience, record)});
        if (shown.named.empty()) continue;
        const int team = audience == Audience::Owner ? 0 : record.team != 0 ? record.team : teamOf(record.owner);
        encoder_.add(idFor(audience, entity->id), &before, shown,
                     {.hiddenPartOf = &entity->shown, .readers = {record.owner, team}});
    }
}

} // namespace limner::net
