#include "writes.hpp"

#include "web/host.hpp"
#include "world_state.hpp"

namespace limner::script {

LIMNER_IMPORT(watchWrites) void setWatchingWrites(bool isOn);

namespace {

int watchingWorlds = 0;

} // namespace

void watchWrites(World& world) {
    world.internals().epochs.onWatching = [](bool watching) {
        watchingWorlds += watching ? 1 : -1;
        setWatchingWrites(watchingWorlds > 0);
    };
}

void noteHandled(const Component& c) {
    if (watchingWorlds > 0) MemberIndex::noteMoved(c);
}

LIMNER_EXPORT(noteMoved) void noteMovedByScript(const Component* c) {
    if (c) MemberIndex::noteMoved(*c);
}

} // namespace limner::script
