// One address does all that it can in a room, and the other players go on.
#include "net/narrow_link.hpp"
#include "net/raw_client.hpp"
#include "net/yard.hpp"

#include <cmath>
#include <deque>
#include <list>

namespace limner::net {
namespace {

using testing::IsEmpty;
using testing::StartsWith;

/// So many entities from an id on, each with that text.
EntityList entityListOf(std::size_t count, const std::string& text = "", EntityId first = 1) {
    EntityList entityList;
    for (EntityId id = first; id < first + count; ++id)
        entityList.push_back({id, {{}, text.empty() ? nullptr : std::make_shared<const std::string>(text)}});
    return entityList;
}

/// Raw clients share one address. Every other client has its own, unless `from` is set.
struct Fairness : InYard {
    Fairness() {
        route = [this](const std::string& /*url*/, Handshake& handshake) {
            handshake.account = from ? from : std::make_shared<Account>(totals);
            return lobby.get();
        };
    }

    RawClient& intrude(const std::string& game = "relay", const std::string& room = "") {
        const AccountPtr usual = std::exchange(from, greedy);
        RawClient& rawClient = rawClients.emplace_back(*this, Hello{.game = game}, "?room=" + room);
        from = usual;
        rawClient.send(Update()); // which earns it a seat that is kept
        run(0.002);
        return rawClient;
    }
    void leaveAll() {
        for (RawClient& rawClient : rawClients)
            rawClient.pipe->up.push(Socket::CloseReason{CloseCode::Leaving, ""}, now);
        run(0.2);
    }
    /// Keeps the raw clients from being dropped as slow readers.
    void runReading(double seconds) {
        for (RawClient& rawClient : rawClients) {
            while (rawClient.pipe->down.pop(now)) rawClient.pipe->unread = 0;
        }
        run(seconds);
    }
    static std::size_t largestPacket(Pipe& pipe) {
        std::size_t largest = 0;
        while (const auto item = pipe.down.pop(HUGE_VAL))
            largest = std::max(largest, std::get<std::string>(*item).size());
        pipe.unread = 0;
        return largest;
    }

    ServerTotals totals;
    AccountPtr greedy = std::make_shared<Account>(totals);
    AccountPtr from;
    std::deque<RawClient> rawClients;
};

TEST_F(Fairness, AFloodOfMessagesEvictsNobodyAndDisplacesNoOtherMessage) {
    Machine& victim = enter("Victim", {}, "relay");
    Machine& friendly = enter("Friend", {}, "relay");
    const PlayerId id = victim.client->me()->id;
    victim.offline = true;
    victim.pipe().cut();
    for (int i = 0; i < 10; ++i) {
        intrude().post({ReliableMessage::Message, id, "spam", std::string(8000, 'x')}, 30);
        for (int k = 0; k < 2; ++k)
            rawClients.back().post({ReliableMessage::Message, id, "spam", std::string(8000, 'x')}, 30);
        friendly.client->send({.type = "hello", .text = std::to_string(i), .to = id});
        run(0.1);
    }
    victim.offline = false;
    run(8);

    EXPECT_EQ(victim.client->me()->id, id);
    std::vector<std::string> greetings;
    std::size_t spam = 0;
    for (const std::string& event : victim.events) {
        if (event.starts_with("hello")) greetings.push_back(event.substr(6));
        if (event.starts_with("spam")) spam += event.size();
    }
    EXPECT_THAT(greetings, ElementsAre("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"));
    EXPECT_NEAR(spam, 2.1e6, 0.1e6);
    EXPECT_THAT(reports.all, ElementsAre(StartsWith("some messages were dropped")));
}

TEST_F(Fairness, AnothersMessageOvertakesAFloodAndALeaverFollowsItsOwn) {
    Machine& victim = enter("Victim", {}, "relay");
    Machine& friendly = enter("Friend", {}, "relay");
    for (int i = 0; i < 5; ++i) intrude().post({ReliableMessage::Message, 1, "spam", std::string(8000, 'x')}, 30);
    rawClients.back().pipe->up.push(Socket::CloseReason{CloseCode::Leaving, ""}, now);
    friendly.client->send({"hello"});
    run(0.2);
    EXPECT_THAT(victim.events, testing::Contains("hello "));
    run(2);
    EXPECT_EQ(victim.events.size(), 6 + 150 + 2);
    EXPECT_EQ(victim.events.back(), "leave Player 7");
}

TEST_F(Fairness, MessagesFromSeveralAddressesKeepTheirOrderAcrossADrop) {
    Machine& reader = enter("Reader", {}, "relay");
    const std::array senders{&enter("A", {}, "relay"), &enter("B", {}, "relay"), &enter("C", {}, "relay")};
    reader.offline = true;
    reader.pipe().cut();
    std::vector<std::string> sent;
    for (int i = 0; i < 150; ++i) {
        const std::string text = std::to_string(i) + std::string(1000, 'x');
        Client& client = *senders[random.bits() % 3]->client;
        i % 2 == 0 ? client.send({"m", text}) : client.set("v", text);
        sent.push_back((i % 2 == 0 ? "m " : "v=") + text);
        run(0.06);
    }
    reader.events.clear();
    reader.offline = false;
    run(8);
    EXPECT_TRUE(reader.events == sent);
}

TEST_F(Fairness, AnAddressIsThrottledByWhatItSendsToRooms) {
    intrude().sendBulk(30);
    run(0.01);
    EXPECT_FALSE(greedy->isThrottled(now));
    for (int i = 0; i < 5; ++i) intrude("relay", std::to_string(i)).sendBulk(30);
    run(0.01);
    EXPECT_TRUE(greedy->isThrottled(now));
    EXPECT_FALSE(greedy->isThrottled(now + 2));
}

TEST_F(Fairness, AfterAFloodOfValuesAPlayerHasExactlyThoseThatStand) {
    Machine& victim = enter("Victim", {}, "relay");
    for (int key = 0; key < 40; ++key) relay->set("key" + std::to_string(key), "old");
    run(0.2);
    victim.offline = true;
    victim.pipe().cut();
    for (int i = 0; i < 10; ++i) intrude();
    for (int i = 0; i < 900; ++i) {
        const std::string text = random.chance(0.2) ? "" : std::to_string(i) + std::string(7000, 'v');
        rawClients[i % 10].post({ReliableMessage::Value, 0, "key" + std::to_string(random.integer(0, 99)), text});
        if (i % 50 == 0) relay->set("key" + std::to_string(random.integer(0, 99)), "the room's, which overtakes");
        run(0.002);
    }
    victim.offline = false;
    run(8);

    EXPECT_EQ(victim.client->me()->id, 1);
    for (int key = 0; key < 100; ++key) {
        const std::string name = "key" + std::to_string(key);
        EXPECT_TRUE(victim.client->value(name) == relay->value(name)) << name;
    }
    EXPECT_THAT(reports.all, IsEmpty());
}

TEST_F(Fairness, OneAddressCannotUseUpARoomsValues) {
    Machine& red = enter("Red", {}, "relay");
    RawClient& rawClient = intrude();
    for (int key = 0; key < 3000; ++key) rawClient.post({ReliableMessage::Value, 0, std::to_string(key), "x"});
    run(0.2);
    EXPECT_EQ(relay->value("1023"), "x");
    EXPECT_EQ(relay->value("1024"), "");
    for (int key = 0; key < 1000; ++key) red.client->set("mine" + std::to_string(key), "y");
    run(2);
    EXPECT_EQ(relay->value("mine999"), "y");
    EXPECT_THAT(reports.all, IsEmpty());
}

TEST_F(Fairness, AClassGetsAllOfALargeRoomsValuesBeforeItIsConnected) {
    for (int i = 0; i < 2; ++i) {
        RawClient& rawClient = intrude();
        for (int key = 0; key < 60; ++key)
            rawClient.post({ReliableMessage::Value, 0, std::to_string(60 * i + key), std::string(8000, 'x')});
    }
    run(0.1);
    from = std::make_shared<Account>(totals);
    std::list<Machine*> waiting;
    for (int i = 0; i < 50; ++i) waiting.push_back(&add({}));
    EXPECT_TRUE(runUntil([&] {
        waiting.remove_if([](const Machine* pupil) {
            if (pupil->client->status() != Status::Connected) return false;
            for (const char* key : {"0", "119", "99"}) EXPECT_EQ(pupil->client->value(key).size(), 8000);
            EXPECT_EQ(pupil->pipes.size(), 1);
            return true;
        });
        return waiting.empty();
    }));
}

TEST_F(Fairness, UnreadMessagesAreChargedToTheAddressThatDoesNotRead) {
    Machine& red = enter("Red", {}, "relay");
    for (int i = 0; i < 63; ++i) intrude();
    for (int i = 0; i < 40; ++i) {
        for (int k = 0; k < 8; ++k) relay->broadcast({"news", std::string(8000, 'x')});
        run(0.1);
        ASSERT_LT(greedy->memory.used(), 65 << 20);
    }
    EXPECT_NEAR(relay->players().size(), 27, 2); // 64 MB holds so many copies of 2.56
    EXPECT_EQ(red.pipes.size(), 1);
}

TEST_F(Fairness, SharedComponentsAreChargedUntilTheyHaveGone) {
    for (int i = 0; i < 100; ++i)
        intrude("relay", std::to_string(i / 2)).upload(entityListOf(256, std::string(512, 't')));
    run(0.01);
    EXPECT_EQ(greedy->memory.used() >> 20, 64);
    EXPECT_THAT(rawClients.back().fate(), HasSubstr("1008 the components that this address shares"));
    EXPECT_EQ(rawClients.front().fate(), "open");

    leaveAll();
    run(resumeTime + 1);
    EXPECT_EQ(lobby->stats().rooms, 0);
    for (const auto& total : {totals.memory, totals.seats, totals.rooms}) EXPECT_EQ(total->used(), 0);
}

TEST_F(Fairness, OneAddressHasItsOwnShareOfASnapshotAndHidesNobody) {
    RawClient watcher(*this, {.game = "relay"});
    Machine& victim = enter("Victim", {}, "relay");
    for (int i = 0; i < 20; ++i) intrude();
    for (RawClient& rawClient : rawClients) rawClient.upload(entityListOf(256));
    run(0.5);
    Machine& friendly = enter("Friend", {}, "relay");
    Component& hero = friendly.world->spawn(10, 10, "red", 0, 0);
    hero.speedX = 1;
    friendly.client->share(hero).kind = 7;
    int arrivals = 0;
    victim.client->onAppear = [&](Component& c) { arrivals += shared(c).kind == 7 ? 1 : 0; };

    for (int round = 0; round < 20; ++round) {
        const EntityList entityList = entityListOf(256, std::string(512, static_cast<char>('a' + round)));
        for (RawClient& rawClient : rawClients) rawClient.upload(entityList);
        runReading(0.05);
        ASSERT_LT(largestPacket(*watcher.pipe), 68 << 10);
    }
    EXPECT_EQ(arrivals, 1);
    EXPECT_EQ(victim.pipes.size(), 1);
}

TEST_F(Fairness, ASlowLinkIsSentLessOfAFloodAndKeepsUp) {
    Machine& victim = enter("Victim", {}, "relay");
    NarrowLink link(*this, victim);
    for (int i = 0; i < 2; ++i) intrude();
    double longestPing = 0;
    for (int round = 0; round < 200; ++round) {
        const EntityList entityList = entityListOf(256, std::string(500, 't') + std::to_string(round));
        for (RawClient& rawClient : rawClients) rawClient.upload(entityList);
        runReading(0.05);
        if (round > 100) longestPing = std::max(longestPing, victim.client->ping());
    }
    EXPECT_EQ(victim.pipes.size(), 1);
    EXPECT_LT(longestPing, 1000); // the system's buffer alone is half a second
}

TEST_F(Fairness, ARoomThatSharesMoreThanAClientTakesDoesNotBreakIt) {
    Machine& red = enter("Red");
    for (std::size_t i = 0; i < limit::entitiesInSight + 10; ++i) yard->share(yard->spawn(8, 8, "red", 0, 0));
    run(0.25);
    EXPECT_EQ(red.client->status(), Status::Connected);
    yard->rewind(inRoom(red), [](const Group<>& seen) { EXPECT_NEAR(seen.count(), 49'150, 2); });
}

TEST_F(Fairness, AnAddressHasALimitOnRoomsAndSeats) {
    for (int i = 0; i < 100; ++i) intrude("relay", std::to_string(i));
    EXPECT_EQ(intrude("relay", "more").fate(), "1013 the server can open no more rooms for this address");
    for (int i = 0; i < 300; ++i) intrude("relay", std::to_string(i % 100));
    EXPECT_EQ(intrude("relay", "0").fate(), "1013 the server has no more seats for this address");
    enter("Red");
}

TEST_F(Fairness, ARoomIsChargedToWhoeverKeepsItOpen) {
    lobby->host("yard", [] {
        auto room = std::make_unique<Yard>(RoomOptions());
        room->addBot("Bot");
        return room;
    });
    Machine& red = enter("Red");
    intrude("yard");
    EXPECT_EQ(greedy->rooms.used(), 0);
    red.client->leave();
    run(0.1);
    EXPECT_EQ(greedy->rooms.used(), 1);
    EXPECT_EQ(totals.rooms->used(), 1);
}

TEST_F(Fairness, SeatsThatOneAddressHoardsGiveWayButALonePlayersIsKept) {
    open({.seats = 4});
    Machine& red = enter("Red");
    red.offline = true;
    red.pipe().cut();
    for (int i = 0; i < 3; ++i) intrude("yard");
    for (RawClient& rawClient : rawClients) rawClient.pipe->cut();
    run(0.1);

    enter("Blue");
    enter("Green");
    EXPECT_THAT(yard->gone, ElementsAre(2, 3));
    EXPECT_THAT(RawClient(*this).fate(), StartsWith("4003"));
    red.offline = false;
    ASSERT_TRUE(runUntil([&] { return red.client->status() == Status::Connected; }));
    EXPECT_EQ(red.client->me()->id, 1);
}

TEST(Quotas, KeepTheLastQuarterOfATotalForThoseWhoHoldLittle) {
    const auto total = std::make_shared<Quota>(1000);
    const auto first = std::make_shared<Quota>(640, total);
    const auto second = std::make_shared<Quota>(640, total);
    EXPECT_FALSE(first->hasRoomFor(641));
    {
        const Charge large(first, 640);
        EXPECT_TRUE(second->hasRoomFor(110));
        EXPECT_FALSE(second->hasRoomFor(111));
        const Charge rest(second, 110);
        EXPECT_TRUE(Quota(640, total).hasRoomFor(10));
        EXPECT_FALSE(Quota(640, total).hasRoomFor(11));
    }
    EXPECT_EQ(total->used(), 0);
}

} // namespace
} // namespace limner::net
