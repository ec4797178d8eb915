// A Client in the hands of a careless script. These are most telling under the sanitizers.
#include "net/yard.hpp"

#include <array>

namespace limner::net {
namespace {

using Misuse = InYard;

TEST_F(Misuse, SteerMayDestroyTheClient) {
    Machine& red = enter("Red", laggy);
    enter("Blue");
    const PlayerId id = red.client->me()->id;
    red.client->steer = [&](Component&, const Controls&) { red.client.reset(); };
    red.tick = [&] {
        if (red.client) red.client->update({{1, 0}});
    };
    run(1);
    EXPECT_FALSE(red.client);
    EXPECT_THAT(yard->gone, ElementsAre(id));
}

TEST_F(Misuse, SteerMayClearItselfWhileInputsAreReplayed) {
    Machine& red = enter("Red", laggy);
    Component& body = *red.client->body();
    red.client->steer = [&](Component& steered, const Controls&) {
        if (steered.x > 400) red.client->steer = nullptr;
    };
    inRoom(red).body->x = 500;
    run(1);
    EXPECT_FALSE(red.client->steer);
    EXPECT_EQ(body.x, 500);
}

TEST_F(Misuse, SteerMayRemoveOrDestroyTheBody) {
    Machine& red = enter("Red", laggy);
    red.client->steer = [&](Component& body, const Controls&) {
        body.collide = Collide::Slide;
        random.integer(0, 1) == 0 ? body.destroy() : red.world->remove(body);
    };
    run(1);
    if (Component* body = red.client->body()) body->destroy();
    red.client->steer = walk;
    red.controls = {{1, 0}};
    run(1);
    red.controls = {};
    run(1);
    ASSERT_TRUE(red.client->body());
    EXPECT_EQ(at(*red.client->body()), at(*inRoom(red).body));
}

TEST_F(Misuse, AClientThatOutlivesItsWorldReportsThatAndLeaves) {
    Machine& red = enter("Red");
    enter("Blue");
    const std::unique_ptr<Client> client = std::move(red.client);
    red.world.reset();
    Component loose;
    client->share(loose);
    client->update();
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("its world has been destroyed")));
    EXPECT_EQ(client->body(), nullptr);
    EXPECT_TRUE(client->seen().empty());
    run(1);
    EXPECT_THAT(yard->gone, ElementsAre(1));
}

TEST_F(Misuse, AHandlerMayDestroyTheWorld) {
    Machine& red = enter("Red");
    red.hidden = true;
    red.client->onAppear = [&](Component&) { red.world.reset(); };
    for (const char* name : {"Blue", "Green"}) enter(name);
    const std::unique_ptr<Client> client = std::move(red.client);
    for (int tick = 0; tick < 120 && red.world; ++tick) client->update({});
    EXPECT_FALSE(red.world);
}

TEST_F(Misuse, NumbersOutOfRangeLeaveAClientConnected) {
    constexpr std::array wild{notANumber, infinity, -infinity, 1e308, -1e308, 5e9, 0.0};
    const auto any = [&] { return wild[random.integer(0, wild.size() - 1)]; };
    Machine& steering = enter("Red");
    Machine& sharing = enter("Blue", {}, "relay");
    Machine& watching = enter("Green", {}, "relay");
    Component& thing = sharing.world->spawn(8, 8, "red");
    sharing.client->share(thing).everywhere = true;
    for (int round = 0; round < 100; ++round) {
        steering.controls = {{any(), any()}, any(), 0xffff};
        for (double* field : {&thing.x, &thing.y, &thing.width, &thing.height, &thing.angle, &thing.radius})
            *field = any();
        sharing.client->send({"wild", "", {any()}});
        run(0.05);
    }
    for (const Machine* machine : {&steering, &sharing, &watching})
        EXPECT_EQ(machine->client->status(), Status::Connected) << machine->client->problem();
    EXPECT_TRUE(std::isfinite(inRoom(steering).body->x));
    EXPECT_EQ(watching.client->seen().count(), 1);
}

} // namespace
} // namespace limner::net
