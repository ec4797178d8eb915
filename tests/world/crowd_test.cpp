#include "support/common.hpp"
#include "worker_pool.hpp"
#include "world_state.hpp"

#include <atomic>
#include <deque>

namespace limner {
namespace {

constexpr int crowdSize = 3 * Crowd::minSize;

/// Copies another component's place as it moves, so its own shows whether that one had moved yet.
struct Shadow : Component {
    const Component* of = nullptr;

    void move() override { x = of->x; }
};

struct CountingObserver : MotionObserver {
    std::atomic<std::size_t> seen = 0;

    bool beginMotion(std::size_t /*slotCount*/, std::uint64_t /*revision*/) override { return true; }
    void moved(std::size_t /*first*/, std::span<Component* const> slots) override { seen += slots.size(); }
};

struct CrowdedWorld : World {
    std::deque<Component> all;
    WorkerPool workers;
    CountingObserver observer;

    /// With no threads it is a server's world, which moves its components one by one.
    explicit CrowdedWorld(int threads) : World({.seed = 1}), workers(threads) {
        if (threads > 0) {
            internals().workers = &workers;
            internals().observer = &observer;
        }
        for (int i = 0; i < crowdSize; ++i) addOne();
    }

    Component& addOne() {
        Component& c = all.emplace_back(4, 4, Color(), random.range(0, 480), random.range(0, 270));
        c.speedX = random.range(-2, 2);
        c.speedY = random.range(-2, 2);
        add(c);
        return c;
    }
    Component& any() { return all[random.integer(0, static_cast<int>(all.size()) - 1)]; }
};

void changeAtRandom(CrowdedWorld& world, int tick) {
    for (int i = 0; i < 40; ++i) {
        world.any().life = world.random.integer(-1, 4);
        world.any().physics = true;
        world.any().gravity = 0.1;
        world.any().angle += 0.5;
        world.any().angularMovement = true;
        world.any().destroyOutside = true;
        world.any().destroy();
        world.addOne();
    }
    world.any().solid = Solid::Block;
    world.any().collide = Collide::Bounce;
    world.any().stayFixed = true;
    world.tween(world.any(), &Component::x, 100, 50);
    if (tick % 10 == 5) world.any().onMove([&world](Component& c) { c.x = world.any().x; });
}

TEST(Crowd, MovesToTheSameStateOnAnyNumberOfThreads) {
    const auto hashes = [](int threads) {
        CrowdedWorld world(threads);
        std::vector<std::uint64_t> all;
        for (int tick = 0; tick < 30; ++tick) {
            world.step([&](double) { changeAtRandom(world, tick); });
            all.push_back(world.stateHash());
        }
        EXPECT_EQ(world.observer.seen > 0, threads > 0);
        return all;
    };
    const std::vector<std::uint64_t> oneByOne = hashes(0);
    EXPECT_EQ(hashes(1), oneByOne);
    EXPECT_EQ(hashes(4), oneByOne);
}

TEST(Crowd, AComponentThatIsGivenAMoverSeesOnlyEarlierOnesMoved) {
    CrowdedWorld world(4);
    steps(world, 3);
    const Component &earlier = world.all.front(), &later = world.all.back();
    const double laterBefore = later.x;
    Point seen;
    world.all[crowdSize / 2].onMove([&](Component&) { seen = {earlier.x, later.x}; });
    world.step();
    EXPECT_EQ(seen, (Point{earlier.x, laterBefore}));
}

TEST(Crowd, SoDoesOneThatBecomesAnotherType) {
    CrowdedWorld world(4);
    steps(world, 3);
    Shadow shadow;
    shadow.of = &world.all.back();
    static_cast<Component&>(shadow) = std::move(world.all[crowdSize / 2]);
    const double before = shadow.of->x;
    world.step();
    EXPECT_EQ(shadow.x, before);
}

TEST(Crowd, AMoverMayGiveAMoverToAMemberInTheSameTick) {
    CrowdedWorld world(4);
    int calls = 0;
    world.all.front().onMove([&](Component&) {
        if (world.frameNo() == 3) world.all[crowdSize / 2].onMove([&](Component&) { ++calls; });
    });
    steps(world, 4);
    EXPECT_EQ(calls, 1);
}

TEST(Crowd, IsObservedOnlyWhileTheGamesCodeLeavesItAlone) {
    CrowdedWorld world(2);
    const auto seenOnceSteady = [&] {
        steps(world, 3);
        world.observer.seen = 0;
        world.step();
        return world.observer.seen.load();
    };
    EXPECT_EQ(seenOnceSteady(), crowdSize);
    world.addOne().onDraw([](Component&, Canvas&) {});
    EXPECT_EQ(seenOnceSteady(), 0);
}

} // namespace
} // namespace limner
