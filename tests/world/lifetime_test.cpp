#include "support/common.hpp"

#include <rapidcheck/gtest.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace limner {
namespace {

/// The widths of the current scene's components, which these tests use as names.
std::vector<double> names(World& world) {
    std::vector<double> found;
    world.forEach([&](Component& c) { found.push_back(c.width); });
    return found;
}

struct Lifetime : testing::Test {
    Lifetime() {
        for (int name = 1; name <= 3; ++name) world.add(abc.emplace_back(name, 1));
    }

    World world;
    std::vector<Component> abc;
};

TEST_F(Lifetime, TheMiddleOfThreeDestroysItselfInALoopAndTheOthersRunOnce) {
    std::vector<double> ran;
    world.forEach([&](Component& c) {
        ran.push_back(c.width);
        if (c.width == 2) c.destroy();
    });
    EXPECT_THAT(ran, ElementsAre(1, 2, 3));
    EXPECT_THAT(names(world), ElementsAre(1, 3));
    EXPECT_TRUE(abc[1].destroyed());
    EXPECT_EQ(abc[1].width, 2);
}

TEST_F(Lifetime, TheMiddleOfThreeErasesItselfWhileMovingAndTheOthersMoveOnce) {
    for (Component& c : abc) c.speedX = 1;
    abc[1].onMove([this, text = std::string(100, 'x')](Component&) {
        abc.erase(abc.begin() + 1);
        EXPECT_EQ(text.size(), 100); // the function outlives its component
    });
    world.step();
    EXPECT_THAT(names(world), ElementsAre(1, 3));
    EXPECT_EQ(abc[0].x, 1);
    EXPECT_EQ(abc[1].x, 1);
}

TEST_F(Lifetime, WhatIsAddedDuringMotionMovesFromTheNextTick) {
    abc[0].onMove([&](Component&) {
        while (abc.size() < 50) {
            abc.emplace_back(4, 1).speedX = 1;
            world.add(abc.back());
        }
    });
    world.step();
    EXPECT_EQ(abc.back().x, 0);
    world.step();
    EXPECT_EQ(abc.back().x, 1);
    EXPECT_EQ(world.count(), 50);
}

TEST_F(Lifetime, RefsTweensAndTimersFollowAComponentThatIsMoved) {
    const Ref<> ref = abc[2];
    move::glideX(abc[2], 100, 50);
    world.after(abc[2], 100, [](Component& c) { c.y = 7; });
    abc.reserve(1000);
    std::swap(abc[0], abc[2]);
    steps(world, 6);
    EXPECT_EQ(ref.get(), abc.data());
    EXPECT_EQ(at(abc[0]), (Point{50, 7}));
    EXPECT_THAT(names(world), ElementsAre(1, 2, 3));
    abc.clear();
    EXPECT_FALSE(ref);
}

TEST_F(Lifetime, ARefToASubclassIsNullOnceThatIsSlicedAway) {
    struct Boss : Component {
        int health = 9;
    } boss;
    const Ref<Boss> ref = boss;
    EXPECT_EQ(ref->health, 9);
    const Component plain = std::move(boss);
    EXPECT_FALSE(ref);
}

TEST_F(Lifetime, OnlyTheCurrentSceneMovesAndAComponentMayBeInSeveral) {
    for (Component& c : abc) c.speedX = 1;
    world.add(abc[1], 5);
    world.add(abc[1], 5);
    world.scene = 5;
    world.step();
    EXPECT_EQ(abc[0].x, 0);
    EXPECT_EQ(abc[1].x, 1);
    world.remove(abc[1], 0);
    EXPECT_THAT(names(world), ElementsAre(2));
    world.scene = 0;
    EXPECT_THAT(names(world), ElementsAre(1, 3));
}

TEST_F(Lifetime, AComponentOutlivesItsWorld) {
    auto other = std::make_unique<World>();
    other->add(abc[0]);
    other->add(abc[0], 1);
    move::glideX(abc[0], 100, 5);
    other->camera.follow(abc[0]);
    EXPECT_THAT(names(world), ElementsAre(2, 3));
    other.reset();
    EXPECT_EQ(abc[0].world(), nullptr);
    world.add(abc[0]);
    EXPECT_THAT(names(world), ElementsAre(2, 3, 1));
}

TEST_F(Lifetime, ATimerMayOwnAComponentWhenTheWorldEnds) {
    Ref<> ref;
    {
        World other;
        const auto owned = std::make_shared<Component>();
        other.add(*owned);
        ref = *owned;
        other.after(1000, [owned] { owned->hide(); });
    }
    EXPECT_FALSE(ref);
}

TEST_F(Lifetime, ATickSurvivesAnExceptionAndRefusesToNest) {
    const Reports reports;
    abc[0].speedX = 1;
    EXPECT_THROW(world.step([](double) { throw std::runtime_error("game"); }), std::runtime_error);
    world.step([&](double) { world.step(); });
    EXPECT_EQ(abc[0].x, 1);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("inside a tick")));
}

TEST_F(Lifetime, DataOfSeveralTypesStaysWhereItIs) {
    int& number = abc[0].data<int>();
    abc[0].data<std::string>() = "name";
    abc.reserve(100);
    number = 4;
    EXPECT_EQ(abc[0].data<int>(), 4);
    EXPECT_EQ(abc[0].data<std::string>(), "name");
    EXPECT_EQ(abc[1].data<int>(), 0);
}

RC_GTEST_PROP(Scenes, MatchPlainListsUnderRandomOperations, (std::uint64_t seed)) {
    Random random(seed);
    World world;
    std::vector<Component> owned;
    std::array<std::vector<double>, 3> lists;
    const auto forget = [&](double name) {
        for (auto& list : lists) std::erase(list, name);
    };
    for (int turn = 0; turn < 300; ++turn) {
        if (owned.empty() || random.chance(0.2)) owned.emplace_back(turn, 1);
        const auto c = owned.begin() + random.integer(0, static_cast<int>(owned.size()) - 1);
        world.scene = random.integer(0, 2);
        std::vector<double>& list = lists.at(world.scene);
        switch (random.integer(0, 8)) {
        case 0: forget(c->width), c->destroy(); break;
        case 1: forget(c->width), owned.erase(c); break;
        case 2: std::erase(list, c->width), world.remove(*c, world.scene); break;
        case 3: std::swap(*c, owned.front()); break;
        case 4: world.step(); break;
        default:
            if (std::count(list.begin(), list.end(), c->width) == 0) list.push_back(c->width);
            world.add(*c, world.scene);
        }
        RC_ASSERT(names(world) == list);
    }
}

} // namespace
} // namespace limner
