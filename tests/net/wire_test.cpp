#include "entity_delta.hpp"
#include "packets.hpp"
#include "plain_text.hpp"
#include "support/common.hpp"

#include <rapidcheck.h>

#include <bit>

namespace limner::net {
namespace {

using namespace std::string_literals;

template <class Packet>
std::string bytesOf(const Packet& packet) {
    std::string bytes;
    encode(packet, bytes);
    return bytes;
}

// The bytes that docs/protocol.md gives. If these change, so must the version.
TEST(Wire, PacketsHaveTheDocumentedBytes) {
    EXPECT_EQ(bytesOf(Hello{.game = "arena", .name = "Red", .attempt = 1}), "\1\5arena\3Red\0\0\1\0"s);
    Update update;
    update.steering = {{{{127, 0, 0, 0, 4800}}, {{127, 0, 0, 1, 4816}}}, notPredicting};
    EXPECT_EQ(bytesOf(update), "\1\2\x11\xfe\1\x80\x4b\x08\2\0"s);
    EntityList now{{1, {}}, {2, {}}};
    const EntityList before = now;
    now[1].state.numbers[field::StepX] = -8;
    now[1].state.extrapolate();
    std::string entities;
    encodeDelta(before, now, entities);
    EXPECT_EQ(bytesOf(Snapshot{.tick = 300, .confirmed = 2, .entities = entities}), "\0\xac\2\2\1\2\x0f"s);
    EXPECT_EQ(bytesOf(ReliableMessage{ReliableMessage::Message, 2, "hi", "", {-3, 0.5}}),
              "\1\2\2hi\0\2\x0f\0\0\0\0\0\0\0\xe0\x3f"s);
}

TEST(Wire, EveryNumberComesBackBitForBit) {
    const auto comesBack = [](double value) {
        std::string bytes;
        Writer(bytes).number(value);
        Reader reader(bytes);
        double read = 1;
        reader.number(read);
        return reader.finished() && std::bit_cast<std::uint64_t>(read) == std::bit_cast<std::uint64_t>(value);
    };
    for (const double value : {0.0, -0.0, 2147483647.0, -2147483648.0, 2147483648.0, 1e300, infinity, notANumber})
        EXPECT_TRUE(comesBack(value)) << value;
    EXPECT_TRUE(rc::check(
        [&](std::uint64_t bits, int whole) { return comesBack(std::bit_cast<double>(bits)) && comesBack(whole); }));
}

TEST(Wire, APacketThatIsCutShortOrRunsOnIsRefused) {
    Update update;
    update.steering = {{{{1, 2, 3, 4, 5}}}, 70000};
    update.ping = 300;
    update.messages = "letters";
    update.view = {1, -2, 300, 400};
    const std::string bytes = bytesOf(update);
    Update read;
    ASSERT_TRUE(decode(bytes, read));
    EXPECT_EQ(bytesOf(read), bytes);
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_FALSE(decode(std::string_view(bytes).substr(0, size), read)) << size;
    EXPECT_FALSE(decode(bytes + "x", read));
}

TEST(Wire, AMessageWithANumberThatIsNotFiniteIsRefused) {
    const std::string bytes = bytesOf(ReliableMessage{.kind = ReliableMessage::Message, .numbers = {1, infinity}});
    std::string_view messages = bytes;
    ReliableMessage message;
    EXPECT_FALSE(takeMessage(messages, message));
}

EntityList changedAtRandom(EntityList entityList, Random& random) {
    EntityId next = entityList.empty() ? 1 : entityList.back().id + 1;
    std::erase_if(entityList, [&](const Entity&) { return random.chance(0.2); });
    while (random.chance(0.7)) entityList.push_back({next += random.integer(0, 200) + 1, {}});
    for (auto& [id, state] : entityList) {
        if (random.chance(0.5)) state.extrapolate();
        for (std::int32_t& number : state.numbers)
            if (random.chance(0.1)) number = static_cast<std::int32_t>(random.bits()) >> random.integer(0, 31);
        if (random.chance(0.2)) state.text = std::make_shared<std::string>(random.integer(0, 512), 'x');
    }
    return entityList;
}

TEST(Wire, AnyEntityListIsRestoredFromItsDelta) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Random random(seed);
        EntityList sent;
        EntityList held;
        for (int snapshot = 0; snapshot < 8; ++snapshot) {
            const EntityList now = changedAtRandom(sent, random);
            std::string bytes;
            encodeDelta(std::exchange(sent, now), now, bytes);
            RC_ASSERT(decodeDelta(bytes, EntityList(held), held, 1000));
            RC_ASSERT(held.size() == now.size());
            for (std::size_t i = 0; i < now.size(); ++i)
                RC_ASSERT(held[i].id == now[i].id && held[i].state.differences(now[i].state) == 0U);
        }
    }));
}

TEST(Wire, WhatStandsStillOrKeepsItsPaceCostsNothing) {
    EntityList before{{1, {}}, {2, {}}};
    before[1].state.numbers[field::StepX] = 96;
    EntityList now = before;
    now[1].state.extrapolate();
    std::string bytes;
    encodeDelta(before, now, bytes);
    EXPECT_EQ(bytes, "");
}

TEST(Wire, ControlsArriveWithinTheirRangesWhateverIsSent) {
    const auto sent = [](const Controls& controls) { return Input::of(controls, 0).controls(0b011); };
    EXPECT_EQ(sent({{1, 0}}).move, (Point{1, 0}));
    EXPECT_NEAR(trig::length(sent({{1, -1}}).move), 1, 1e-12);
    EXPECT_EQ(sent({{notANumber, notANumber}, infinity}).move, Point{});
    EXPECT_NEAR(sent({.aim = 1.5 * trig::pi}).aim, -trig::pi / 2, 1e-4);
    EXPECT_EQ(sent({.buttons = 0b110}).pressed, 0b100);
    EXPECT_TRUE(rc::check([](const std::array<std::int32_t, Input::Count>& numbers) {
        const Controls controls = Input{numbers}.controls(0);
        return trig::length(controls.move) <= 1 + 1e-12 && std::abs(controls.aim) <= trig::pi;
    }));
}

TEST(PlainText, IsOneBoundedLineOfWellFormedText) {
    EXPECT_EQ(plainText("  Zoë <b>&amp; 名前 🎮 ", 32), "Zoë <b>&amp; 名前 🎮");
    EXPECT_EQ(plainText("one\ntwo\tthree\x1b[2J\0!"s, 32), "one two three[2J!");
    EXPECT_EQ(plainText("ééééé", 3), "ééé");
    EXPECT_EQ(plainText("a\xff"
                        "b\xc0\xaf"
                        "c\xed\xa0\x80"
                        "d\xf4\x90\x80\x80"
                        "e\xe2\x82",
                        32),
              "abcde");
    EXPECT_EQ(plainText("\ufeffleft\u202eright\u202c", 32), "leftright");
    EXPECT_TRUE(
        rc::check([](const std::string& text) { return plainText(plainText(text, 9), 9) == plainText(text, 9); }));
}

} // namespace
} // namespace limner::net
