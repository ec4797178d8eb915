// Components that pass to the relay's host when their owner goes.
#include "net/yard.hpp"

namespace limner::net {
namespace {

struct PassingOn : InYard {
    PassingOn() {
        Component& made = first.world->spawn(20, 20, "green", 50, 60);
        Shared& record = first.client->share(made, 4);
        record.passesOn = true;
        record.fields.set("health", 3);
        enemy = made;
        first.client->share(first.world->spawn(9, 9, "red", 0, 0), 1);
        run(1);
    }

    Machine& join(const std::string& name) {
        Machine& machine = enter(name, laggy, "relay");
        machine.client->onInherit = [&machine](Component& c) {
            machine.events.push_back("inherit " + std::to_string(shared(c).kind));
            c.speedX = 1;
        };
        return machine;
    }
    static Ref<> enemyOn(const Machine& machine) {
        Ref<> found;
        machine.world->forEach([&](Component& c) {
            if (shared(c).kind != 4) return;
            EXPECT_FALSE(found) << "there are two";
            found = c;
        });
        return found;
    }

    Machine& first = join("First");
    Machine& second = join("Second");
    Machine& third = join("Third");
    Ref<> enemy;
};

TEST_F(PassingOn, TheHostTakesOverTheSameComponentAndTheOthersSeeItGoOn) {
    const Ref<> seconds = enemyOn(second), thirds = enemyOn(third);
    first.client->leave();
    run(2);
    EXPECT_EQ(second.events.back(), "inherit 4");
    ASSERT_TRUE(seconds && thirds);
    EXPECT_EQ(shared(*seconds).fields.number("health"), 3);
    EXPECT_EQ(shared(*thirds).owner, second.client->me()->id);
    EXPECT_GT(thirds->x, 100);
    EXPECT_TRUE(second.client->seen().empty());
    EXPECT_EQ(third.client->seen().count(), 1U); // what does not pass on has gone

    second.client->leave();
    run(2);
    EXPECT_EQ(third.events.back(), "inherit 4");
    EXPECT_EQ(enemyOn(third).get(), thirds.get());
}

TEST_F(PassingOn, AnOwnerWhoDropsAndResumesHasACopyInPlaceOfItsOwn) {
    first.offline = true;
    first.pipe().cut();
    run(2);
    EXPECT_EQ(second.events.back(), "inherit 4");
    first.offline = false;
    run(6);
    EXPECT_FALSE(enemy);
    for (const Machine* machine : {&first, &second, &third})
        EXPECT_EQ(shared(*enemyOn(*machine)).owner, second.client->me()->id);
}

TEST_F(PassingOn, AnOwnerWhoseSeatHasLapsedDoesNotShareItAgain) {
    first.offline = true;
    first.pipe().cut();
    runUntil([&] { return second.events.back() == "inherit 4"; });
    enemyOn(second)->speedX = 0;
    run(35);
    first.offline = false;
    run(8);
    for (const Machine* machine : {&first, &second, &third})
        EXPECT_EQ(shared(*enemyOn(*machine)).owner, second.client->me()->id);
}

TEST_F(PassingOn, AHiddenHostIsPassedOverAndWhatNobodyTakesGoes) {
    second.hidden = true;
    unload(first);
    run(3);
    EXPECT_EQ(third.events.back(), "inherit 4");
    second.hidden = false;
    run(1);
    EXPECT_EQ(shared(*enemyOn(second)).owner, third.client->me()->id);

    second.client->onInherit = nullptr;
    third.client->leave();
    run(35);
    EXPECT_FALSE(enemyOn(second));
}

} // namespace
} // namespace limner::net
