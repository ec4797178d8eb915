#include "client/owned_components.hpp"

#include "component_access.hpp"

#include <algorithm>

namespace limner::net {

void OwnedComponents::add(Component& component, std::uint64_t tick, EntityId claim) {
    if (find(shared(component).id) == &component) return;
    shared(component).id = ++lastKey_;
    owned_.push_back({component, tick, {lastKey_, {}}});
    owned_.back().entity.state.numbers[field::Key] = static_cast<std::int32_t>(claim);
}

Component* OwnedComponents::find(EntityId id) const {
    const auto found =
        std::partition_point(owned_.begin(), owned_.end(), [id](const Owned& each) { return each.entity.id < id; });
    return found != owned_.end() && found->entity.id == id ? found->component.get() : nullptr;
}

// By index, since `visit` may share more.
void OwnedComponents::forEach(const std::function<void(Component&)>& visit) const {
    for (std::size_t i = 0; i < owned_.size(); ++i) // NOLINT(modernize-loop-convert)
        if (Component* c = owned_[i].component.get()) visit(*c);
}

void OwnedComponents::forgetClaims() {
    for (Owned& each : owned_) each.entity.state.numbers[field::Key] = 0;
}

const EntityList& OwnedComponents::capture(PlayerId owner, std::uint64_t tick) {
    std::erase_if(owned_, [](const Owned& each) { return !each.component; });
    list_.clear();
    for (auto& [component, since, entity] : owned_) {
        Component& c = *component;
        Shared& record = shared(c);
        record.owner = owner;
        if (since == tick) continue; // its first tick would count as a teleport
        constexpr double longestNudge = 32;
        if (c.world() && (ComponentAccess::teleported(c) || ComponentAccess::movedSinceEndMotion(c, longestNudge)))
            entity.state.countTeleport();
        entity.state.captureNumbers(c, record, 0);
        entity.state.captureRecord(c, record);
        list_.push_back(entity);
    }
    return list_;
}

} // namespace limner::net
