#include "lifetime.hpp"

#include "bound/recorder.hpp"
#include "bound/support.hpp"
#include "component_access.hpp"
#include "world_state.hpp"
#include "writes.hpp"

#include <algorithm>

namespace limner::script {
namespace {

const SoundManager* newestManager = nullptr; // which move::sound uses
std::function<Component&()> makeComponent;

template <class Container, class T>
bool isElementOf(const Container& container, const T* object) {
    return std::any_of(container.begin(), container.end(), [object](const T& each) { return &each == object; });
}

} // namespace

bool isHeld(const Component& component) {
    return ComponentAccess::isHeld(component);
}

bool isHeld(const World& world) {
    const WorldState& state = world.internals();
    return state.planes.size() > 0 ||
           std::any_of(state.scenes.begin(), state.scenes.end(), [](auto& each) { return each.second.count() > 0; }) ||
           std::any_of(state.statics.begin(), state.statics.end(),
                       [](auto& each) { return each.second.scene.count() > 0; });
}

bool isHeld(const net::Room& room) {
    return static_cast<const ScriptRoom&>(room).stage == ScriptRoom::Stage::Hosted ||
           isHeld(static_cast<const World&>(room));
}

bool isHeld(const Plane& plane) {
    return plane.world() != nullptr;
}

bool isHeld(const GroupBase& group) {
    return group.internals()->ownsAny();
}

bool isHeld(const Sound& sound) {
    return sound.isPlaying();
}

bool isHeld(const SoundManager& manager) {
    const auto isBusy = [](const auto& each) { return each.second.isPlaying() || !each.second.loaded(); };
    return &manager == newestManager || std::any_of(manager.sounds().begin(), manager.sounds().end(), isBusy);
}

bool isHeld(const net::Client& client) {
    return client.status() != net::Status::Closed || !client.seen().empty() || client.body();
}

bool owns(World& world, const Gamepad* gamepad) {
    return isElementOf(world.gamepads, gamepad);
}

bool owns(World& /*world*/, const Camera* /*camera*/) {
    return true; // a camera lasts as long as its world, even when it has been removed
}

bool owns(TileMap& /*map*/, const MapLayer* /*layer*/) {
    return true; // a layer lasts as long as its map
}

bool owns(TileMap& map, const MapObject* object) {
    for (int n = 0; n < map.layerCount(); ++n)
        if (owns(map[n], object)) return true;
    return false;
}

bool owns(MapLayer& layer, const MapObject* object) {
    const std::less<> before;
    return !before(object, layer.objects.data()) && before(object, layer.objects.data() + layer.objects.size());
}

bool owns(ParticleSystem& system, const Emitter* emitter) {
    return isElementOf(system.emitters, emitter);
}

bool owns(ParticleSource& source, const Random* random) {
    return random == &source.random();
}

bool owns(SoundManager& manager, const Sound* sound) {
    const SoundManager::Sounds& all = manager.sounds();
    return std::any_of(all.begin(), all.end(), [sound](const auto& each) { return &each.second == sound; });
}

bool owns(Component& component, const net::Shared* shared) {
    return shared == &net::shared(component);
}

bool owns(net::Client& client, const Group<>* group) {
    return group == &client.seen();
}

void created(World& world) {
    watchWrites(world);
    // JavaScript replaces a component's drawing by onDraw(), so none of these needs update() called.
    for (const std::type_info* type : componentTypes()) world.internals().plainTypes.add({type});
}

void created(Display& display) {
    created(static_cast<World&>(display));
    Recorder::prepare(display);
}

void created(SoundManager& manager) {
    newestManager = &manager;
}

void created(net::Client& client) {
    written(client);
}

Component& spawnPlain(World& world) {
    Component& made = makeComponent();
    world.add(made, world.scene);
    return made;
}

/// Without `make`, a client would spawn components that JavaScript does not own.
void written(net::Client& client) {
    if (client.make) return;
    client.make = [world = client.seen().internals()->world](const net::Shared& /*what*/) -> Component& {
        return spawnPlain(*world);
    };
}

void setComponentMaker(std::function<Component&()> make) {
    makeComponent = std::move(make);
}

} // namespace limner::script
