#pragma once

#include "input_queue.hpp"
#include "plain_types.hpp"
#include "planes.hpp"
#include "scene.hpp"
#include "solid/bodies.hpp"
#include "static_scene.hpp"
#include "timers.hpp"
#include "tweens.hpp"

#include <limner/world.hpp>

#include <map>
#include <memory>
#include <typeinfo>
#include <vector>

namespace limner {

class Typesetter;

/// What a client tells its world in each tick, for the tools.
struct NetworkFigures {
    std::uint64_t tick = 0; ///< How many had ended by then.
    bool connected = false;
    double ping = 0; ///< In milliseconds, like the next.
    double delay = 0;
    double bytesIn = 0; ///< So far, like the rest.
    double bytesOut = 0;
    int corrections = 0;
};

/// What a World keeps from its game.
struct WorldState {
    explicit WorldState(World& owner) : world(owner), input(owner), bodies(owner) {}

    void add(Component& c, int scene, const std::type_info* plainType);

    /// Null if nothing was ever added to it.
    const Scene* find(int scene) const;
    StaticScene* findStatic(int scene);
    /// A length of time in ticks. NaN is reported, and counts as none.
    double ticksIn(double ms) const;

    World& world;
    int width = 1;
    int height = 1;
    int tickRate = 60;
    std::uint64_t frameNo = 0;
    Typesetter* media = nullptr; ///< A display's, for measuring text.

    std::map<int, Scene> scenes;
    const Scene* stepped = nullptr; ///< The scene of the last tick, which is the one that frames show.
    int steppedId = 0;
    std::size_t closedPlaces = 0; ///< How many of its places that tick saw. Later ones show from the next.
    std::size_t notedPlaces = 0;  ///< How many of them `bodies` has had the chance to note.
    std::map<int, StaticScene> statics;
    InputQueue input;
    Timers timers;
    Tweens tweens;
    Bodies bodies;
    Planes planes;
    std::vector<std::weak_ptr<Members>> groups;
    std::vector<std::pair<const std::type_info*, std::unique_ptr<GroupBase>>> spawned; ///< World::spawn()'s groups.

    int ticking = 0;  ///< How many calls of step() are in progress.
    int visiting = 0; ///< Likewise forEach(). Places keep their numbers while there are any.
    PlainTypes plainTypes;
    std::vector<std::int16_t> layersByY;
    std::vector<std::size_t> fixedPlaces;
    std::optional<NetworkFigures> network;
};

/// Counts a call as in progress for as long as it lives, exceptions included.
class InProgress {
public:
    explicit InProgress(int& count) : count_(++count) {}
    InProgress(const InProgress&) = delete;
    InProgress& operator=(const InProgress&) = delete;
    ~InProgress() { --count_; }

private:
    int& count_;
};

} // namespace limner
