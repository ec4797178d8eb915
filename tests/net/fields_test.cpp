// Named fields: on shared components, for some players' eyes only, and in messages.
#include "entity_delta.hpp"
#include "net/raw_client.hpp"
#include "net/yard.hpp"

namespace limner::net {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using NamedFields = InYard;

TEST_F(NamedFields, KeepTheirTypesAndRefuseWhatIsPastALimit) {
    Fields fields{{"health", 100}, {"weapon", "bow"}, {"ready", true}};
    const Fields copy = fields;
    EXPECT_EQ(fields.add("health", -0.5), 99.5);
    EXPECT_EQ(copy.number("health"), 100);
    EXPECT_EQ(fields.text("weapon"), "bow");
    EXPECT_TRUE(fields.flag("ready"));
    EXPECT_EQ(fields.number("weapon", 7), 7);

    fields.set("health", NAN);
    fields.set(std::string(33, 'x'), 1);
    fields.set("story", std::string(5000, 'x'));
    for (int n = 0; n < 62; ++n) fields.set(std::to_string(n), n);
    EXPECT_THAT(reports.take(), ElementsAre(HasSubstr("\"health\" was not set: its number is not finite"),
                                            HasSubstr("1 to 32 bytes"), HasSubstr("4 kB"), HasSubstr("64 fields")));
    EXPECT_EQ(fields.number("health"), 99.5);
}

TEST_F(NamedFields, AnyChangeOfThemSurvivesTheWire) {
    const auto anyValue = [this]() -> FieldValue {
        const std::array<FieldValue, 6> values{random.chance(0.5),
                                               random.integer(-9, 9),
                                               random.range(-1e12, 1e12),
                                               -2147483648.0,
                                               2147483647,
                                               std::string(random.integer(0, 1500), 'x')};
        return values[random.integer(0, 5)];
    };
    EntityList known, next;
    EntityList truth{{1, {}}, {2, {}}};
    for (int round = 0; round < 3000; ++round) {
        const EntityList before = truth;
        for (int edits = random.integer(0, 6); edits > 0; --edits) {
            Fields& fields = truth[random.integer(0, 1)].state.named;
            const std::string name(random.integer(1, 2), static_cast<char>('a' + random.integer(0, 5)));
            random.chance(0.3) ? fields.remove(name) : void(fields.trySet(name, anyValue()));
        }
        std::string bytes;
        encodeDelta(round == 0 ? EntityList() : before, truth, bytes);
        ASSERT_TRUE(decodeDelta(bytes, known, next, 2)) << round;
        known = next;
        for (const int n : {0, 1}) ASSERT_EQ(known[n].state.named, truth[n].state.named) << round;
    }
}

TEST_F(NamedFields, CostNothingUntilTheyChangeAndThenThreeBytes) {
    Machine& red = enter("Red");
    Fields& fields = yard->share(yard->spawn(9, 9, "red", 0, 0)).fields;
    const auto bytesInTwoSeconds = [&] {
        run(0.5);
        const std::uint64_t before = red.client->traffic().bytesIn;
        run(2);
        return static_cast<double>(red.client->traffic().bytesIn - before);
    };
    run(3);
    const double bare = bytesInTwoSeconds();
    fields = {{"health", 100}, {"title", "Keeper of the Long Bridge"}, {"ready", true}};
    EXPECT_NEAR(bytesInTwoSeconds(), bare, 10);
    yard->onUpdate = [&] { fields.add("health", -1); };
    EXPECT_NEAR(bytesInTwoSeconds(), bare + (3 + 1) * 40, 10); // and one to pass the body
    EXPECT_EQ(shared(*red.client->seen().begin()).fields.text("title"), "Keeper of the Long Bridge");
}

TEST_F(NamedFields, HiddenOnesReachTheOwnerAndItsTeamAndAreInNoOtherClientsBytes) {
    Machine& red = enter("Red");
    Machine& ally = enter("Ally");
    RawClient spy(*this);
    yard->onUpdate = [&] { spy.pipe->unread = 0; };
    run(0.2);
    auto spyHas = [&spy, this, all = std::string()](std::string_view text) mutable {
        while (const auto item = spy.pipe->down.pop(now)) all += std::get<std::string>(*item);
        return all.find(text) != std::string::npos;
    };
    inRoom(red).team = inRoom(ally).team = 1;
    yard->players().back()->team = 2;
    Shared& record = shared(*inRoom(red).body);
    record.fields.set("shown", "for all");
    record.teamFields.set("plan", "go left");
    record.ownerFields.set("card", "the queen");
    run(1);
    EXPECT_EQ(ally.client->player(red.client->me()->id)->team, 1);
    EXPECT_EQ(shared(*red.client->body()).ownerFields.text("card"), "the queen");
    EXPECT_EQ(shared(*red.client->body()).teamFields.text("plan"), "go left");
    const Shared& allys = shared(*bodyOf(red, ally));
    EXPECT_EQ(allys.teamFields.text("plan"), "go left");
    EXPECT_TRUE(allys.ownerFields.empty());
    EXPECT_TRUE(spyHas("for all"));
    for (const char* secret : {"plan", "go left", "card", "the queen"}) EXPECT_FALSE(spyHas(secret)) << secret;

    inRoom(ally).team = 3;
    yard->players().back()->team = 1;
    run(1);
    EXPECT_TRUE(allys.teamFields.empty());
    EXPECT_TRUE(spyHas("go left"));
    EXPECT_FALSE(spyHas("the queen"));
}

TEST_F(NamedFields, ARoomMayDealAThingToAPlayerOrToATeam) {
    Machine& red = enter("Red");
    Machine& blue = enter("Blue");
    inRoom(blue).team = 2;
    Shared& card = yard->share(yard->spawn(9, 9, "red", 0, 0), 5);
    card.owner = red.client->me()->id;
    card.team = 2;
    card.ownerFields.set("rank", 12);
    card.teamFields.set("marked", true);
    const auto cardOn = [](const Machine& machine) -> const Shared& {
        for (Component& c : machine.client->seen())
            if (shared(c).kind == 5) return shared(c);
        throw std::logic_error("it is not in sight");
    };
    run(0.5);
    EXPECT_EQ(cardOn(red).ownerFields.number("rank"), 12);
    EXPECT_EQ(cardOn(blue).ownerFields.number("rank"), 0);
    EXPECT_TRUE(cardOn(blue).teamFields.flag("marked"));
    card.owner = blue.client->me()->id;
    run(0.5);
    EXPECT_TRUE(cardOn(red).ownerFields.empty());
    EXPECT_EQ(cardOn(blue).ownerFields.number("rank"), 12);
}

TEST_F(NamedFields, SpeedsAndClipsTravelOnTheRelayToo) {
    Machine& red = enter("Red", laggy, "relay");
    Machine& blue = enter("Blue", laggy, "relay");
    const auto spawnKnight = [](World& world) -> AnimatedSprite& {
        auto& knight = world.spawn<AnimatedSprite>("knight.png", 16, 16);
        knight.addAnimation("run", 0, 3, 5);
        return knight;
    };
    blue.client->make = [&](const Shared&) -> Component& { return spawnKnight(*blue.world); };
    AnimatedSprite& hero = spawnKnight(*red.world);
    red.client->share(hero).fields.set("title", "Sir");
    hero.playAnimation("run");
    hero.speedX = 2;
    run(3);
    const auto& copy = dynamic_cast<const AnimatedSprite&>(*blue.client->seen().begin());
    EXPECT_EQ(copy.currentAnim(), "run");
    EXPECT_EQ(shared(copy).fields.text("title"), "Sir");
    EXPECT_NEAR(copy.speedX, 2, 0.2);
    hero.speedX = 0;
    run(1);
    EXPECT_EQ(copy.speedX, 0);
    EXPECT_EQ(copy.x, hero.x);
}

TEST_F(NamedFields, ARoomSeesOnlyTheMessagesThatHaveADeclaredShape) {
    Machine& red = enter("Red");
    using Type = FieldRule::Type;
    yard->accept("ready");
    yard->accept("buy", {{"item", {.type = Type::Text, .oneOf = {"bow", "axe"}}},
                         {"count", {Type::Integer, 1, 9}},
                         {"note", {.type = Type::Text, .max = 3, .isOptional = true}}});
    const auto refusalOf = [&](const Message& message) {
        red.client->send(message);
        run(0.2);
        const std::vector<std::string> told = reports.take();
        return told.empty() ? "" : told[0];
    };
    EXPECT_EQ(refusalOf({"ready"}), "");
    EXPECT_EQ(refusalOf({.type = "buy", .fields = {{"item", "bow"}, {"count", 2}, {"note", "été"}}}), "");
    EXPECT_EQ(refusalOf({"win"}), "the room refused the message \"win\": it accepts none of that type");
    EXPECT_THAT(refusalOf({.type = "ready", .numbers = {1}}), HasSubstr("no text or numbers"));
    EXPECT_THAT(refusalOf({.type = "ready", .fields = {{"score", 999999}}}), HasSubstr("no field \"score\""));
    EXPECT_THAT(refusalOf({.type = "buy", .fields = {{"item", "bow"}}}), HasSubstr("lacks the field \"count\""));
    EXPECT_THAT(refusalOf({.type = "buy", .fields = {{"item", "gun"}, {"count", 1}}}),
                HasSubstr("\"item\" must be one of"));
    EXPECT_THAT(refusalOf({.type = "buy", .fields = {{"item", "bow"}, {"count", -1}}}),
                HasSubstr("must be at least 1"));
    EXPECT_THAT(refusalOf({.type = "buy", .fields = {{"item", "bow"}, {"count", 1.5}}}), HasSubstr("a whole number"));
    EXPECT_THAT(refusalOf({.type = "buy", .fields = {{"item", "bow"}, {"count", 1}, {"note", "long"}}}),
                HasSubstr("at most 3 characters"));
    ASSERT_EQ(yard->heard.size(), 2U);
    EXPECT_EQ(yard->heard[1].fields.number("count"), 2);
}

} // namespace
} // namespace limner::net
