#include "query/box_tree.hpp"
#include "solid/component_pieces.hpp"
#include "support/level.hpp"

#include <rapidcheck.h>

namespace limner {
namespace {

/// Many things of all shapes, some solid, which are written, spawned and destroyed between the questions.
struct Crowded {
    explicit Crowded(std::uint64_t seed) : world({.seed = seed}) {
        for (int count = random.integer(0, 300); count > 0; --count) spawn();
    }

    Point anywhere() {
        const Point at{random.range(0, 900), random.range(0, 900)};
        return random.chance(0.5) ? at : Point{std::round(at.x / 30) * 30, std::round(at.y / 30) * 30}; // for ties
    }
    void spawn() {
        const Point at = anywhere();
        Component& c = group.spawn(random.integer(0, 3) * 15, random.chance(0.02) ? 400 : 30, "red");
        c.x = at.x;
        c.y = at.y;
        if (random.chance(0.7)) c.solid = Solid::Block;
        if (random.chance(0.1)) c.angle = random.range(0, 3);
        if (random.chance(0.1)) c.enableCircleCollision();
        if (random.chance(0.1)) c.setHitBox(Rect{40, -30, 10, 10});
        if (random.chance(0.3)) c.speedX = random.range(-50, 50);
        c.collisionLayers = random.integer(1, 3);
        all.emplace_back(c);
    }
    Component* any() { return all.empty() ? nullptr : all[random.integer(0, static_cast<int>(all.size()) - 1)].get(); }

    /// Every kind of change that queries are promised to see at once.
    void change() {
        const Point at = anywhere();
        Component* c = any();
        switch (random.integer(0, 5)) {
        case 0: return spawn();
        case 1: return c ? c->destroy() : void();
        case 2: return c ? move::teleport(*c, at.x, at.y) : void();
        case 3:
            if (Component* found = group.nearest(anywhere())) found->x = at.x;
            return;
        case 4: return group.forEachNear(anywhere(), 40, [&](Component& near) { near.y = at.y; });
        default:
            for (Component& each : group)
                if (random.chance(0.02)) each.x = anywhere().x;
        }
    }

    template <class Matches>
    std::vector<Component*> filtered(const QueryFilter& filter, Matches matches) const {
        std::vector<Component*> found;
        for (const Ref<>& c : all)
            if (c && c.get() != filter.ignoring && (c->collisionLayers & filter.mask) != 0 && matches(*c))
                found.push_back(c.get());
        return found;
    }
    static std::optional<Hit> firstOnRay(const std::vector<Component*>& among, Point from, Point to) {
        std::optional<Hit> first;
        for (Component* c : among) {
            forPiecesOf(*c, Solid::Block, [&](const ConvexPiece& piece) {
                const auto hit = rayHit(from, to, piece);
                if (!hit || (first && first->distance <= hit->distance)) return;
                first = hit;
                first->component = *c;
            });
        }
        return first;
    }

    void checkEveryQuery() {
        const QueryFilter filter{any(), static_cast<CollisionLayers>(random.chance(0.5) ? 255 : 2)};
        const Point at = anywhere();
        const Point to = random.chance(0.5) ? anywhere() : at + Point{random.range(-60, 60), 30};
        const Rect area{at.x, at.y, 60, 30};
        const auto members = filtered(filter, [](const Component&) { return true; });
        const auto solids = filtered(filter, [](const Component& c) { return c.solid != Solid::No; });

        std::vector<Component*> found;
        group.forEachIn(area, [&](Component& c) { found.push_back(&c); }, filter);
        const Component box(area.width, area.height, "red", area.x, area.y);
        RC_ASSERT(found == filtered(filter, [&](const Component& c) { return c.crashWith(box); }));

        const auto gap = [&](const Component* c) { return dot(c->center() - at, c->center() - at); };
        const auto nearest =
            std::min_element(members.begin(), members.end(), [&](auto a, auto b) { return gap(a) < gap(b); });
        RC_ASSERT(group.nearest(at, filter) == (members.empty() ? nullptr : *nearest));

        const auto same = [](const std::optional<Hit>& a, const std::optional<Hit>& b) {
            return a && b ? a->distance == b->distance && a->component.get() == b->component.get() : !a && !b;
        };
        RC_ASSERT(same(group.rayCast(at, to, filter), firstOnRay(members, at, to)));
        RC_ASSERT(same(world.rayCast(at, to, filter), firstOnRay(solids, at, to)));

        bool overlaps = false;
        double boxReach = Aabb::infinity;
        double circleReach = Aabb::infinity;
        for (const Component* c : solids) {
            forPiecesOf(*c, Solid::Block, [&](const ConvexPiece& piece) {
                overlaps = overlaps || Separations(Aabb::of(area), piece).widest().gap < -linearSlop;
                if (const auto contact = sweep(Aabb::of(area), to - at, piece))
                    boxReach = std::min(boxReach, contact->time * trig::length(to - at));
                if (const auto hit = circleHit(at, 12, to - at, piece))
                    circleReach = std::min(circleReach, hit->distance);
            });
        }
        const auto reaches = [](const std::optional<Hit>& hit, double distance) {
            return hit ? std::abs(hit->distance - distance) < 1e-4 : distance == Aabb::infinity;
        };
        RC_ASSERT(world.isSolid(area, filter) == overlaps);
        RC_ASSERT(reaches(world.boxCast(area, to - at, filter), overlaps ? 0 : boxReach));
        RC_ASSERT(reaches(world.circleCast(at, 12, to - at, filter), circleReach));
    }

    World world;
    Random& random = world.random;
    Group<> group{world};
    std::vector<Ref<>> all;
};

TEST(Queries, MatchBruteForceUnderWritesSpawnsAndDestroys) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Crowded crowded(seed);
        const auto ask = [&](int times) {
            for (int i = 0; i < times; ++i) {
                crowded.change();
                crowded.checkEveryQuery();
            }
        };
        Component mover;
        mover.onMove([&](Component&) { ask(7); });
        crowded.world.add(mover);
        ask(8);
        for (int tick = 0; tick < 2; ++tick) crowded.world.step([&](double) { ask(9); });
    }));
}

TEST(Queries, SeeAnyPlainWriteInASmallGroupOrEarlyInATickAndASmallOneAlways) {
    for (const auto& [count, questions] : {std::pair{64, 200}, std::pair{1000, 16}}) {
        World world;
        Group<> group(world);
        Component& first = group.spawn(8, 8, "red");
        for (int i = 1; i < count; ++i) group.spawn(8, 8, "red", 20.0 * i, 0);
        world.step([&](double) {
            for (int i = 1; i <= questions; ++i) {
                first.y = 500.0 * i;
                int found = 0;
                group.forEachIn({0, first.y, 1, 1}, [&](Component&) { ++found; });
                ASSERT_EQ(found, 1);
            }
            first.y = -100;
            first.jumped();
            for (int i = 0; i < 20; ++i) group.nearest({1e6, 0});
            first.y -= 8;
            EXPECT_TRUE(group.rayCast({-5, -107.5}, {5, -107.5}));
        });
    }
}

TEST(Queries, PlaceThousandsApartBeforeTheFirstTick) {
    World world;
    Group<> rocks(world);
    for (int i = 0; i < 1000; ++i) {
        Component& rock = rocks.spawn(20, 20, "gray");
        rock.solid = Solid::Block;
        do {
            rock.x = world.random.range(0, 1200);
            rock.y = world.random.range(0, 1200);
        } while (world.isSolid(rock.box(), &rock));
    }
    rocks.forEachHit(rocks, [](Component& a, Component& b) { ADD_FAILURE() << a.x << " overlaps " << b.x; });
}

TEST(Queries, AVisitorMayAskAgainAndEndTheGroup) {
    World world;
    auto group = std::make_unique<Group<>>(world);
    for (int i = 0; i < 500; ++i) group->spawn(10, 10, "red", 10.0 * i, 0);
    int inner = 0;
    for (int i = 0; i < 20; ++i) group->nearest({});
    group->forEachIn({5, 0, 100, 5}, [&](Component& c) {
        group->forEachNear(c.center(), 6, [&](Component&) { ++inner; }, {&c});
        if (c.x == 50) group.reset();
    });
    EXPECT_EQ(inner, 1 + 5 * 2);
}

TEST(BoxTree, VisitsFewBoxesWhereverTheyLieAndHoweverTheyGotThere) {
    constexpr std::uint32_t count = 20'000;
    Random random(1);
    std::vector<Aabb> boxes(count);
    const auto scatter = [&](std::uint32_t id) { // in two armies, and one far away
        const Point at{random.range(0, 8000) + (id % 2 == 0 ? 0 : 50'000), id == 0 ? 1e12 : random.range(0, 8000)};
        return boxes[id] = Aabb::around(at, {8, 8});
    };
    BoxTree tree;
    const auto scoredPerQuery = [&] {
        int scored = 0;
        for (int i = 0; i < 100; ++i) {
            const Point at{random.range(0, 58'000), random.range(0, 8000)};
            const score::Distance distance(at);
            tree.search([&](const BoxTree::Node& node) { return ++scored, distance(node); },
                        [&](std::uint32_t id) {
                            const Point gap = boxes[id].rect().center() - at;
                            return static_cast<float>(dot(gap, gap));
                        });
        }
        return scored / 100;
    };
    tree.setAll(count, scatter);
    EXPECT_LT(scoredPerQuery(), 40);
    for (std::uint32_t id = 0; id < count; ++id) tree.set(id, scatter(id));
    EXPECT_LT(scoredPerQuery(), 150);
    for (int tick = 0; tick < 100; ++tick)
        tree.setAll(count, [&](std::uint32_t id) { return boxes[id] = boxes[id] + trig::direction(id) * 10; });
    EXPECT_LT(scoredPerQuery(), 60);
}

TEST(Casts, StopAShapeAtTheFirstSolidAndLetItGrazeAFloor) {
    World world;
    const TileMap map = levelOf(world, {"         #", "    =    #", "##########"});
    const Hit box = world.boxCast({0, 22, 10, 10}, {500, 0}).value();
    EXPECT_EQ(std::tuple(box.distance, box.normal, box.point, box.tx),
              std::tuple(134.0, Point{-1, 0}, Point{144, 27}, 9));
    const Hit ball = world.circleCast({5, 27}, 5, {500, 0}).value();
    EXPECT_EQ(std::tuple(ball.distance, ball.normal, ball.point), std::tuple(134.0, Point{-1, 0}, Point{144, 27}));

    const Hit corner = world.circleCast({141, -20}, 5, {0, 100}).value();
    EXPECT_NEAR(corner.distance, 16, 1e-9);
    EXPECT_NEAR(corner.normal.x, -0.6, 1e-9);
    EXPECT_EQ(world.circleCast({72, 0}, 4, {0, 50}).value().distance, 12) << "a one-way plank, from above";
    EXPECT_EQ(world.circleCast({72, 40}, 4, {}).value().distance, 0);
    EXPECT_EQ(world.boxCast({70, 30, 4, 4}, {0, -50}).value().distance, 0);
    EXPECT_FALSE(world.boxCast({0, 0, 4, 4}, {NAN, 0}));
}

TEST(Sight, IsBlockedBySolidsButNotByEitherEndOrAPlank) {
    World world;
    const TileMap map = levelOf(world, {"     ", "===#=", "     "});
    Component guard = solidBox({4, 2, 8, 8});
    Component hero = solidBox({4, 36, 8, 8});
    world.add(guard);
    world.add(hero);
    EXPECT_TRUE(world.canSee(guard, hero));
    guard.x = hero.x = 52;
    EXPECT_FALSE(world.canSee(guard, hero));
    EXPECT_TRUE(world.canSee(guard, hero, 2));
}

TEST(Queries, ALongRayFindsItsWallAmongTheScenery) {
    World world;
    std::vector<Component> scenery;
    scenery.reserve(2001);
    for (int i = 0; i < 2000; ++i) scenery.push_back(solidBox({50.0 * i + 30, 50.0 * i, 10, 10}));
    scenery.push_back(solidBox({90'000, 90'000, 10, 10}));
    for (Component& c : scenery) world.fake.add(c);
    for (const double reach : {1e5, 1e9})
        EXPECT_EQ(world.rayCast({}, {reach, reach}).value().component.get(), &scenery.back());
}

} // namespace
} // namespace limner
