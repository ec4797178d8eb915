#include "script_room.hpp"

#include "host/host.hpp"
#include "lifetime.hpp"
#include "strings.hpp"
#include "world_state.hpp"

namespace limner::script {
namespace {

RoomHooks roomHooks;
std::string* makerFailure = nullptr; // while a room is being made

void emptyRoom(net::Room& room) {
    WorldState& state = room.internals();
    const auto destroyAll = [](const Scene& scene) {
        for (std::size_t slot = 0; slot < scene.slots().size(); ++slot)
            if (Component* c = scene.slots()[slot]) c->destroy();
    };
    for (const auto& [id, scene] : state.scenes) destroyAll(scene);
    for (const auto& [id, statics] : state.statics) destroyAll(statics.scene);
    for (Plane* plane : std::vector(state.planes.all()))
        if (plane) plane->destroy();
    room.host().replicator().destroyAll();
    room.host().storage() = {};
}

} // namespace

ScriptRoom::ScriptRoom(const net::RoomOptions& options) : Room(options) {
    host().bodies().makeShot = [this]() -> Component& { return spawnPlain(*this); };
}

// clang-format off
void ScriptRoom::join(net::Player& player) { roomHooks.join(*this, player.id); }
void ScriptRoom::rejoin(net::Player& player) { roomHooks.rejoin(*this, player.id); }
void ScriptRoom::leave(net::Player& player) { roomHooks.leave(*this, player.id); }
void ScriptRoom::hit(net::Player& player, Component& shot, Component& target) { roomHooks.hit(*this, player.id, shot, target); }
void ScriptRoom::update(double dt) { roomHooks.update(*this, dt); }
void ScriptRoom::receive(net::Player& from, const net::Message& message) { roomHooks.receive(*this, from.id, message); }
void ScriptRoom::chat(net::Player& from, std::string_view text) { roomHooks.chat(*this, from.id, text); }
// clang-format on

void ScriptRoom::steer(net::Player& player, Component& body, const net::Controls& controls) {
    roomHooks.steer(*this, player.id, body, controls.move.x, controls.move.y, controls.aim, controls.buttons,
                    controls.pressed);
}

void setRoomHooks(const RoomHooks& hooks) {
    roomHooks = hooks;
}

net::RoomMaker hosting(ScriptMaker make, bool isEmptied) {
    return [make = std::move(make), isEmptied]() -> std::shared_ptr<net::Room> {
        std::string failure;
        std::string* const outer = std::exchange(makerFailure, &failure);
        auto* room = static_cast<ScriptRoom*>(make ? make() : nullptr);
        makerFailure = outer;
        if (room && room->stage != ScriptRoom::Stage::New)
            throw Error("its maker gave a room that has been used; expected a new one");
        if (room && !failure.empty()) emptyRoom(*room);
        if (!failure.empty()) throw Error(failure);
        if (!room) return nullptr;
        room->stage = ScriptRoom::Stage::Hosted;
        return {room, [isEmptied](ScriptRoom* ended) {
                    ended->stage = ScriptRoom::Stage::Ended;
                    ended->host().roster().forgetConnections();
                    if (isEmptied) emptyRoom(*ended);
                }};
    };
}

bool failRunningRoom(std::string_view cause) {
    if (makerFailure && makerFailure->empty()) *makerFailure = cause;
    net::Host* running = net::Host::Running::host();
    if (running) running->fail(cause);
    return makerFailure || running;
}

void countUnfinishedCall(net::Room& room, int change) {
    room.host().unfinishedCalls += change;
}

bool hasRoomEnded(net::Room& room) {
    return static_cast<ScriptRoom&>(room).stage == ScriptRoom::Stage::Ended;
}

void failRoom(net::Room& room, std::string_view cause) {
    room.host().fail(cause);
}

} // namespace limner::script
