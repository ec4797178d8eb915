#include "attachments.hpp"

#include "component_access.hpp"
#include "world_state.hpp"

namespace limner {

void Attachments::add(Component& c) {
    if (c.parent()) children_.add(c);
}

void Attachments::place(bool onlySolids) {
    if (children_.empty()) return;
    WorldState& state = world_.internals();
    state.epochs.invalidate();
    const std::uint64_t pass = state.epochs.current();
    children_.prune(world_, [](const Component& c) { return c.parent() != nullptr; });
    for (const ComponentList::Entry& entry : children_.entries()) {
        Component* c = entry.target();
        if ((onlySolids && c->solid == Solid::No) || !state.isRunning(*c)) continue;
        for (; c->parent() && std::exchange(ComponentAccess::attachment(*c)->placedIn, pass) != pass; c = c->parent())
            chain_.push_back(c);
        for (; !chain_.empty(); chain_.pop_back()) {
            Component& child = *chain_.back();
            Attachment& attachment = *ComponentAccess::attachment(child);
            attachment.place();
            attachment.recordMotion();
            if (ComponentAccess::teleported(*child.parent())) Bodies::onTeleport(child);
        }
    }
}

} // namespace limner
