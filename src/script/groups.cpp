// Groups, for the broad phase.
#include "component_access.hpp"
#include "stage.hpp"

namespace limner::script {

LIMNER_EXPORT(newGroup) Group<>* newGroup() {
    return new Group<>(world());
}

LIMNER_EXPORT(freeGroup) void freeGroup(Group<>* group) {
    delete group;
}

/// As in js/limn/group.ts.
enum class GroupAction : std::uint8_t { Count, Clear, List, Add, Remove, Has, Hit };

/// Only the last four use the component.
LIMNER_EXPORT(group) int useGroup(Group<>& group, GroupAction action, Component* c) {
    if (c) ComponentAccess::revive(*c);
    switch (action) {
    case GroupAction::Count: return static_cast<int>(group.count());
    case GroupAction::Clear: group.clear(); break;
    case GroupAction::List:
        for (const Component& member : group) visit(member, nullptr);
        break;
    case GroupAction::Add: group.add(*c); break;
    case GroupAction::Remove: group.remove(*c); break;
    case GroupAction::Has: return group.has(*c);
    case GroupAction::Hit: group.forEachHit(*c, [&](const Component& member) { visit(member, c); }); break;
    }
    return 0;
}

/// Visits the pairs that crash or, given a distance, that are so near.
LIMNER_EXPORT(pairs) void pairs(const Group<>& group, const Group<>& others, double distance) {
    const auto both = [](const Component& a, const Component& b) { visit(a, &b); };
    std::isnan(distance) ? group.forEachHit(others, both) : group.forEachNear(others, distance, both);
}

} // namespace limner::script
