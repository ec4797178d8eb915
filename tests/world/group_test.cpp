#include "support/common.hpp"

#include <rapidcheck.h>

#include <set>

namespace limner {
namespace {

struct Counted : Component {
    explicit Counted(int& count, double left = 0) : Component(10, 10, "red", left, 0), alive(&++count) {}
    ~Counted() override { --*alive; }
    int* alive;
};

std::vector<double> leftsOf(const auto& group) {
    std::vector<double> lefts;
    for (const Component& c : group) lefts.push_back(c.x);
    return lefts;
}

TEST(Spawning, AddsToTheCurrentSceneAndReusesStorageAfterTheTick) {
    World world;
    world.scene = 2;
    Component* first = &world.spawn(4, 4, "red", 7, 0);
    const Ref<> handle = *first;
    EXPECT_EQ(world.count(), 1);
    first->destroy();
    EXPECT_NE(&world.spawn(), first);
    EXPECT_EQ(first->x, 7);
    world.step();
    EXPECT_EQ(&world.spawn(), first);
    EXPECT_FALSE(handle);
    EXPECT_EQ(first->x, 0);
    EXPECT_EQ(world.spawned().count(), 2);
}

TEST(Spawning, DestructsEachObjectOnceWhetherItsGroupOrWorldEndsFirst) {
    int alive = 0;
    {
        auto world = std::make_unique<World>();
        Group<> outlives(*world);
        outlives.spawn<Counted>(alive);
        world->spawn<Counted>(alive);
        {
            Group<Counted> group(*world);
            group.spawn(alive).destroy();
            group.spawn(alive);
            world->step();
            EXPECT_EQ(alive, 3);
        }
        EXPECT_EQ(world->count(), 2);
        world.reset();
        EXPECT_EQ(alive, 1);
    }
    EXPECT_EQ(alive, 0);
}

TEST(Spawning, SurvivesAMemberBeingMovedIntoAPlainComponent) {
    int alive = 0;
    World world;
    Group<Counted> group(world);
    Component taken = std::move(group.spawn(alive));
    EXPECT_THAT(leftsOf(group), ElementsAre());
    taken.destroy();
    world.step();
    EXPECT_EQ(alive, 0);
}

TEST(Life, AComponentMovesThatManyTicksAndIsThenDestroyed) {
    World world;
    Group<> sparks(world, {.life = 3});
    const Ref<> spark = sparks.spawn();
    spark->speedX = 1;
    steps(world, 3);
    ASSERT_TRUE(spark);
    EXPECT_EQ(spark->x, 3);
    world.step();
    EXPECT_FALSE(spark);
}

TEST(Life, RestartsForAComponentThatIsAddedAgain) {
    World world;
    Component owned;
    owned.life = 1;
    world.add(owned);
    steps(world, 2);
    EXPECT_TRUE(owned.destroyed());
    world.add(owned);
    steps(world, 5);
    EXPECT_FALSE(owned.destroyed());
}

TEST(Leaving, DestroysWhatHasLeftButNotWhatIsOnItsWayIn) {
    World world({.width = 1280, .height = 720}); // wider than the camera's default world
    Group<> things(world, {.destroyOutside = true});
    const auto spawn = [&](double x, double y, double speedX, double speedY) -> Ref<> {
        Component& c = things.spawn(10, 10, "red", x, y);
        c.speedX = speedX;
        c.speedY = speedY;
        return c;
    };
    const Ref<> inView = spawn(1200, 10, 0, 0);
    const Ref<> leaving = spawn(10, 5, 0, -10);
    const Ref<> entering = spawn(10, -500, 0, 10);
    const Ref<> neverComing = spawn(-50, 10, -1, 0);
    steps(world, 2);
    EXPECT_TRUE(leaving);
    steps(world, 100);
    EXPECT_TRUE(inView && entering && !leaving && !neverComing);
    steps(world, 60);
    EXPECT_FALSE(entering);
}

TEST(Groups, KeepGameOwnedComponentsThatAreRelocated) {
    World world;
    std::vector<Component> owned;
    Group<> all(world);
    Group<> odd(world);
    for (int i = 0; i < 5; ++i) {
        all.add(owned.emplace_back(1, 1, "red", i, 0));
        all.add(owned.back());
        if (i % 2 == 1) odd.add(owned.back());
    }
    owned.erase(owned.begin() + 1);
    all.remove(owned[0]);
    EXPECT_THAT(leftsOf(all), ElementsAre(2, 3, 4));
    EXPECT_THAT(leftsOf(odd), ElementsAre(3));
    all.clear();
    EXPECT_TRUE(all.empty() && odd.has(owned[2]) && !owned[2].destroyed());
}

TEST(Groups, ALoopMayDestroyAndSpawn) {
    World world;
    Group<> group(world);
    const Ref<> last = (group.spawn(1, 1, "red", 0), group.spawn(1, 1, "red", 1), group.spawn(1, 1, "red", 2));
    std::vector<double> visited;
    for (Component& c : group) {
        visited.push_back(c.x);
        c.destroy();
        if (last) last->destroy();
        for (int i = 0; i < 100; ++i) group.spawn();
    }
    EXPECT_THAT(visited, ElementsAre(0, 1));
    EXPECT_EQ(group.count(), 200);
}

TEST(Hits, ABulletThatIsDestroyedHitsOnlyOnce) {
    World world;
    Group<> bullets(world);
    Group<> enemies(world);
    for (const double x : {0, 1, 2}) bullets.spawn(4, 4, "red", x, 0);
    for (const double x : {3, 4}) enemies.spawn(20, 20, "red", x, 0);
    std::vector<Point> pairs;
    bullets.forEachHit(enemies, [&](Component& bullet, Component& enemy) {
        pairs.push_back({bullet.x, enemy.x});
        bullet.destroy();
        enemy.destroy();
    });
    EXPECT_THAT(pairs, ElementsAre(Point{0, 3}, Point{1, 4}));
    EXPECT_THAT(leftsOf(bullets), ElementsAre(2));
}

TEST(Hits, ACallbackMayQueryAgainOrDestroyBothGroups) {
    World world;
    auto group = std::make_unique<Group<>>(world);
    for (int i = 0; i < 4; ++i) group->spawn(5, 5);
    int outer = 0;
    int inner = 0;
    group->forEachHit(*group, [&](Component& a, Component&) {
        group->forEachHit(*group, [&](Component&, Component&) { ++inner; });
        if (++outer == 2) group.reset();
        EXPECT_EQ(a.width, 5);
    });
    EXPECT_EQ(outer, 2);
    EXPECT_EQ(inner, 12);
}

TEST(Areas, FindMembersByBoxCircleNearnessAndRay) {
    World world;
    Group<> group(world);
    for (const double x : {0, 100, 200}) group.spawn(10, 10, "red", x, 0);
    std::vector<double> found;
    const auto note = [&](Component& c) { found.push_back(c.x); };
    group.forEachIn({10, 0, 90, 5}, note);
    group.forEachNear({230, 5}, 20, note);
    group.forEachNear({230, 25}, 20, note);
    EXPECT_THAT(found, ElementsAre(0, 100, 200));
    EXPECT_EQ(group.nearest({160, 500})->x, 200);
    const Hit hit = group.rayCast({150, 5}, {-50, 5}).value_or(Hit());
    EXPECT_EQ(hit.point, (Point{110, 5}));
    EXPECT_EQ(hit.component.get(), group.nearest({100, 0}));
    EXPECT_FALSE(group.rayCast({150, 15}, {-50, 15}));
}

/// Boxes and circles of very unlike sizes, many on whole numbers so that they just touch, and a few that are unfit.
void scatter(Group<>& group, Random& random, int count, double spread) {
    for (int i = 0; i < count; ++i) {
        const double most = random.chance(0.05) ? 20 * spread : 24;
        Component& c = group.spawn();
        for (double* place : {&c.x, &c.y}) *place = std::floor(random.range(-spread, spread));
        for (double* side : {&c.width, &c.height}) *side = std::floor(random.range(0, most));
        if (random.chance(0.2)) c.angle = random.range(0, 7);
        if (random.chance(0.1)) c.type = Type::Circle;
        if (random.chance(0.1)) c.enableCircleCollision(random.range(0, most));
        if (random.chance(0.02)) c.x = std::array{notANumber, infinity, -1e300, 1e12}[random.integer(0, 3)];
        if (random.chance(0.02)) c.width = -1;
        if (random.chance(0.1)) c.destroy();
    }
}

TEST(Hits, MatchABruteForceSearchInOrder) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        using Pairs = std::vector<std::pair<const Component*, const Component*>>;
        World world({.seed = seed});
        Group<> firsts(world);
        Group<> seconds(world);
        const double spread = std::array{10.0, 100.0, 400.0, 1e5}[seed % 4];
        for (Group<>* group : {&firsts, &seconds}) scatter(*group, world.random, world.random.integer(0, 80), spread);

        for (const Group<>* others : {&seconds, &firsts}) {
            Pairs hits, near, foundHits, foundNear;
            std::set<const Component*> done;
            for (const Component& a : firsts) {
                done.insert(&a);
                for (const Component& b : *others) {
                    if (done.contains(&b)) continue;
                    if (a.crashWith(b)) hits.emplace_back(&a, &b);
                    if (trig::length(a.box().center() - b.box().center()) <= 30) near.emplace_back(&a, &b);
                }
            }
            firsts.forEachHit(*others, [&](Component& a, Component& b) { foundHits.emplace_back(&a, &b); });
            firsts.forEachNear(*others, 30, [&](Component& a, Component& b) { foundNear.emplace_back(&a, &b); });
            RC_ASSERT(foundHits == hits);
            RC_ASSERT(foundNear == near);
        }
    }));
}

} // namespace
} // namespace limner
