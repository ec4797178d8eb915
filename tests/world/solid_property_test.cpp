#include "support/level.hpp"

#include <rapidcheck.h>

#include <deque>

namespace limner {
namespace {

/// A closed room of random tiles and solids, with bodies thrown about in it.
struct Arena {
    static constexpr int side = 14;

    Arena(std::uint64_t seed, bool withMovers) : world({.seed = seed}) {
        Random& random = world.random;
        plan.assign(side, std::string(side, '#'));
        for (int ty = 1; ty < side - 1; ++ty)
            for (int tx = 1; tx < side - 1; ++tx)
                plan[ty][tx] = random.chance(0.2) ? "##=/\\ab"[random.integer(0, 6)] : ' ';
        map = levelOf(world, plan);
        for (int i = 0; i < 4; ++i) {
            Component& solid = add(solids, 40);
            solid.solid = Solid::Block;
            if (i == 0) solid.angle = random.range(0, 3);
            if (withMovers && i > 0) solid.speedX = random.range(-3, 3);
            if (withMovers && i > 1) solid.speedY = random.range(-3, 3);
        }
        while (bodies.size() < 6) {
            Component& body = add(bodies, 20);
            body.physics = true;
            body.gravity = std::array{0.0, 0.5, 0.5, -0.3}[random.integer(0, 3)];
            body.collide = random.chance(0.3) ? Collide::Bounce : Collide::Slide;
            if (withMovers && random.chance(0.3)) body.solid = Solid::Block;
            if (!withMovers && world.isSolid(body.box())) bodies.pop_back();
        }
    }

    Component& add(std::deque<Component>& to, int largest) {
        Component& c = to.emplace_back();
        for (double* place : {&c.x, &c.y}) *place = world.random.integer(16, 16 * side - 16 - largest);
        for (double* length : {&c.width, &c.height}) *length = world.random.integer(1, largest);
        world.add(c);
        return c;
    }

    void step() {
        world.step([&](double) {
            Random& random = world.random;
            for (Component& body : bodies) {
                if (!random.chance(0.1)) continue;
                const double most = random.chance(0.1) ? 500 : 8;
                for (double* speed : {&body.speedX, &body.gravitySpeed}) *speed = random.range(-most, most);
                if (random.chance(0.5)) body.speedX = std::round(body.speedX);
            }
            for (Component& solid : solids)
                if (world.frameNo() % 30 == 29) solid.speedX *= -1, solid.speedY *= -1;
        });
    }

    /// Worked out from the plan and from crashWith(), with none of the code under test.
    bool isInsideSomething(const Component& body) const {
        constexpr double depth = 1e-3;
        const Component core(body.width - 2 * depth, body.height - 2 * depth, "red", body.x + depth, body.y + depth);
        for (const auto* group : {&solids, &bodies})
            for (const Component& other : *group)
                if (&other != &body && other.solid == Solid::Block && body.solid == Solid::No && core.crashWith(other))
                    return true;
        for (const Component& solid : solids)
            if (core.crashWith(solid)) return true;
        for (int ty = 0; ty < side; ++ty) {
            for (int tx = 0; tx < side; ++tx) {
                if (!core.crashWith(Component(16, 16, "red", 16 * tx, 16 * ty))) continue;
                const double left = std::max(core.x - 16 * tx, 0.0);
                const double right = std::min(core.box().right() - 16 * tx, 16.0);
                const std::size_t mark = std::string_view("#/\\ab").find(plan[ty][tx]);
                const std::array surface{0.0, 16 - right, left, 16 - right / 2, 8 - right / 2};
                if (mark < surface.size() && core.box().bottom() - 16 * ty > surface[mark]) return true;
            }
        }
        return false;
    }

    World world;
    std::vector<std::string> plan;
    TileMap map;
    std::deque<Component> solids;
    std::deque<Component> bodies;
};

TEST(Bodies, NeverEndInsideASolidNorLeaveAClosedRoom) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Arena arena(seed, false);
        for (int tick = 0; tick < 60; ++tick) {
            arena.step();
            for (const Component& body : arena.bodies) {
                RC_ASSERT(!arena.isInsideSomething(body));
                RC_ASSERT(!body.crushed());
                RC_ASSERT(std::min(body.x, body.y) > 15 && std::max(body.x, body.y) < 16 * (Arena::side - 1));
            }
        }
    }));
}

TEST(Bodies, NeverEndInsideASolidThoughPlacedAnywhereAndSqueezed) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Arena arena(seed, true);
        for (int tick = 0; tick < 60; ++tick) {
            arena.step();
            for (const Component& body : arena.bodies) RC_ASSERT(!arena.isInsideSomething(body));
        }
    }));
}

TEST(Bodies, GiveTheSameStateOnEveryCompiler) {
    Arena arena(7, true);
    for (int tick = 0; tick < 3000; ++tick) arena.step();
    EXPECT_EQ(arena.world.stateHash(), 15897896404484138629U);
}

} // namespace
} // namespace limner
