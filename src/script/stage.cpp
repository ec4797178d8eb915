// The world, its scenes and its clock.
#include "stage.hpp"

#include "objects.hpp"
#include "page_text.hpp"
#include "tick_clock.hpp"
#include "world_state.hpp"

#include <cstdlib>

namespace limner::script {
namespace {

// They last as long as the page, so nothing is spent on ending them.
World* theWorld = nullptr;
Scene* backstage = nullptr;
TickClock tickClock;

} // namespace

/// The game's part of a tick. It gives the scene to go on with.
LIMNER_IMPORT(update) int runUpdate();

std::array<double, 48> numbers;

World& world() {
    return *theWorld;
}

void answer(std::initializer_list<double> values) {
    std::copy(values.begin(), values.end(), numbers.begin());
}

void answer(const Hit& hit) {
    const auto component = static_cast<double>(reinterpret_cast<std::uintptr_t>(hit.component.get()));
    answer({component, hit.point.x, hit.point.y, hit.normal.x, hit.normal.y, hit.distance, 1.0 * hit.tx, 1.0 * hit.ty});
}

void answerBytes(std::string_view bytes) {
    answer({static_cast<double>(reinterpret_cast<std::uintptr_t>(bytes.data())), static_cast<double>(bytes.size())});
}

InWorld::InWorld(Component& c) : c_(c) {
    if (!c.world()) backstage->add(c);
}

InWorld::~InWorld() {
    backstage->remove(c_);
    backstage->sweep();
}

/// Gives the address of `numbers`.
LIMNER_EXPORT(begin) double* beginWorld(unsigned seed) {
    theWorld = new World({.tickRate = 50, .seed = seed});
    backstage = new Scene(world());
    WorldState& state = world().internals();
    state.media = new PageTypesetter;
    for (const auto* type : {&typeid(PlainObject), &typeid(SpriteObject), &typeid(ParticleObject)})
        state.plainTypes.add(type);
    return numbers.data();
}

/// Whether far more memory is left than any one call takes, so that running out is an error in the script and no trap.
LIMNER_EXPORT(hasRoom) bool hasRoom() {
    void* volatile probe = std::malloc(std::size_t{1} << 29);
    std::free(probe);
    return probe != nullptr;
}

LIMNER_EXPORT(setTickRate) void setTickRate(int rate) {
    world().internals().tickRate = rate;
}

LIMNER_EXPORT(resize) void resize(int width, int height) {
    world().scale(width, height);
}

LIMNER_EXPORT(ticksDue) int ticksDue(double seconds) {
    return tickClock.advance(seconds, world().deltaTime());
}

LIMNER_EXPORT(progress) double progress() {
    return tickClock.progress();
}

LIMNER_EXPORT(step) void step() {
    // No tick is in progress, though a script that used up its stack may have cut the last one short.
    world().internals().ticking = 0;
    world().step([](double) { world().scene = runUpdate(); });
}

LIMNER_EXPORT(add) void addToScene(Component& c, int scene, bool isStatic) {
    isStatic ? world().fake.add(c, scene) : world().add(c, scene);
}

LIMNER_EXPORT(remove) void removeFromScene(Component& c, int scene, bool isStatic) {
    isStatic ? world().fake.remove(c, scene) : world().remove(c, scene);
}

LIMNER_EXPORT(setStatics) void setStatics(int scene, Component* backdrop) {
    world().fake.scene = scene;
    world().fake.bgComm = backdrop ? Ref<>(*backdrop) : Ref<>();
}

LIMNER_EXPORT(refreshStatics) void refreshStatics() {
    world().fake.refresh();
}

LIMNER_EXPORT(sortByY) void sortByY(int layer, bool sorted) {
    world().sortByY(static_cast<std::int16_t>(layer), sorted);
}

/// Visits each component with its scene. The visitor must change nothing.
LIMNER_EXPORT(listScenes) void listScenes(bool statics) {
    const auto list = [](int id, const Scene& scene) {
        for (const Component* c : scene.slots())
            if (c) visit(*c, nullptr, id);
    };
    if (statics)
        for (const auto& [id, each] : world().internals().statics) list(id, each.scene);
    else
        for (const auto& [id, each] : world().internals().scenes) list(id, each);
}

LIMNER_EXPORT(rayCast) bool rayCast(double x, double y, double toX, double toY, const Component* ignoring) {
    const auto hit = world().rayCast({x, y}, {toX, toY}, ignoring);
    if (hit) answer(*hit);
    return hit.has_value();
}

} // namespace limner::script
