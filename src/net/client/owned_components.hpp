#pragma once

#include "entity_state.hpp"

#include <functional>
#include <vector>

namespace limner::net {

/// The game's own components that a client shares on a relay.
class OwnedComponents {
public:
    /// `claim` is the entity that it was, if it has passed on from another client. Sharing it again does nothing.
    void add(Component& component, std::uint64_t tick, EntityId claim = 0);
    /// Null if it has none with that id.
    Component* find(EntityId id) const;
    void forEach(const std::function<void(Component&)>& visit) const;
    /// For a new seat, where nothing is on offer that was in the old one.
    void forgetClaims();
    /// Their states in this tick. The list lasts until the next call.
    const EntityList& capture(PlayerId owner, std::uint64_t tick);

private:
    struct Owned {
        Ref<> component;
        std::uint64_t since; // the tick in which it was shared
        Entity entity;
    };

    std::vector<Owned> owned_;
    EntityList list_;
    std::uint32_t lastKey_ = 0;
};

} // namespace limner::net
