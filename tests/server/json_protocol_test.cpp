#include "server/recorded_connection.hpp"
#include "strings.hpp"
#include "json/json_service.hpp"

#include <gmock/gmock.h>

#include <deque>

namespace limner::net {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;
using testing::SizeIs;
using testing::StartsWith;

std::string moveTo(double x, double y) {
    return R"({"type":"move","x":)" + numberText(x) + R"(,"y":)" + numberText(y) + "}";
}

std::string shotFrom(double x, double y, double angle) {
    return R"({"type":"shoot","x":)" + numberText(x) + R"(,"y":)" + numberText(y) + R"(,"angle":)" + numberText(angle) +
           "}";
}

/// Players 1 and 2 are in the same world.
struct JsonProtocol : testing::Test {
    RecordedConnection& join(std::string_view room = "") {
        RecordedConnection& connection = connections.emplace_back();
        json.opened(connection, {std::string(room)}, now);
        return connection;
    }
    /// Joins so many from one address.
    std::vector<RecordedConnection*> crowd(int count) {
        const Handshake handshake;
        std::vector<RecordedConnection*> all;
        for (int i = 0; i < count; ++i) json.opened(*all.emplace_back(&connections.emplace_back()), handshake, now);
        forget();
        return all;
    }
    void say(RecordedConnection& connection, std::string_view message) { json.received(connection, message, now); }
    void handshake(double seconds) { json.advance(now += seconds); }
    void forget() {
        for (RecordedConnection& connection : connections) connection.take();
    }
    void SetUp() override { forget(); }

    JsonService json{1};
    double now = 1;
    std::deque<RecordedConnection> connections;
    RecordedConnection& one = join();
    RecordedConnection& two = join();
};

TEST_F(JsonProtocol, ANewcomerGetsEverybodyAndThenAllHearOfIt) {
    say(one, moveTo(5, 6));
    say(two, R"({"type":"nameChange","name":"B"})");
    forget();
    const auto greeting = join().take();

    const std::string spawn = R"("x":[2-5][0-9]{2}\.[0-9]+,"y":[2-5][0-9]{2}\.[0-9]+)";
    const std::string color = R"(,"color":"#[0-9a-f]{6}",)";
    const std::string third = R"(\{"id":3,)" + spawn + color + R"("name":"Player 3"\})";
    ASSERT_THAT(greeting, SizeIs(2));
    EXPECT_THAT(greeting[0], MatchesRegex(R"(\{"type":"init","playerId":3,"players":\{"1":\{"id":1,"x":5,"y":6)" +
                                          color + R"("name":"Player 1"\},"2":\{"id":2,)" + spawn + color +
                                          R"("name":"B"\},"3":)" + third + R"(\}\})"));
    EXPECT_THAT(greeting[1], MatchesRegex(R"(\{"type":"playerJoined","player":)" + third + R"(\})"));
    EXPECT_THAT(one.take(), ElementsAre(greeting[1]));
}

TEST_F(JsonProtocol, EverybodyHearsEachMessageInOrderTheSenderToo) {
    say(one, moveTo(1, 2));
    say(one, moveTo(3, 4));
    say(two, R"({"name":"Bo","type":"nameChange"})");
    say(two, R"( {"type":"chat","message":"hi","id":1,"more":{"message":["no"]}} )");
    say(one, shotFrom(7, 8, -1.5));
    EXPECT_THAT(one.sent, ElementsAre(R"({"type":"playerMoved","id":1,"x":1,"y":2})",
                                      R"({"type":"playerMoved","id":1,"x":3,"y":4})",
                                      R"({"type":"playerNameChanged","id":2,"name":"Bo"})",
                                      R"({"type":"chat","id":2,"name":"Bo","message":"hi"})",
                                      R"({"type":"bulletFired","id":1,"x":7,"y":8,"angle":-1.5})"));
    EXPECT_EQ(two.sent, one.sent);
}

TEST_F(JsonProtocol, TheOthersHearOfALeaverAndItsIdIsNotUsedAgain) {
    json.closed(two, CloseCode::Lost, now);
    EXPECT_THAT(one.take(), ElementsAre(R"({"type":"playerLeft","id":2})"));
    EXPECT_THAT(two.take(), IsEmpty());
    json.closed(one, CloseCode::Leaving, now);
    EXPECT_FALSE(json.busy());
    EXPECT_THAT(join().take()[0], StartsWith(R"({"type":"init","playerId":3,"players":{"3":)"));
}

TEST_F(JsonProtocol, EachRoomIsAWorldOfItsOwn) {
    RecordedConnection& away = join("blue");
    EXPECT_THAT(away.take()[0], HasSubstr(R"("players":{"3":)"));
    say(away, moveTo(1, 1));
    EXPECT_THAT(away.take(), SizeIs(1));
    EXPECT_THAT(one.take(), IsEmpty());

    const RecordedConnection& refused = join(std::string(65, 'a'));
    EXPECT_EQ(refused.farewell, CloseCode::Broken);
    EXPECT_THAT(refused.reason, HasSubstr("longer than 64 bytes"));
}

TEST_F(JsonProtocol, NumbersComeBackAsTheyWereSent) {
    say(one, R"({"type":"move","x":0.30000000000000004,"y":1999.9999999999998})");
    say(one, R"({"type":"move","x":-0.0,"y":1.5e3})");
    EXPECT_THAT(two.take(), ElementsAre(HasSubstr(R"("x":0.30000000000000004,"y":1999.9999999999998})"),
                                        HasSubstr(R"("x":0,"y":1500})")));
}

TEST_F(JsonProtocol, APositionOutsideTheWorldIsClampedAndItsSenderTold) {
    say(one, moveTo(-5, 1e300));
    const std::string moved = R"({"type":"playerMoved","id":1,"x":0,"y":2000})";
    EXPECT_THAT(one.take(), ElementsAre(moved, HasSubstr("outside the world")));
    EXPECT_THAT(two.take(), ElementsAre(moved));
}

TEST_F(JsonProtocol, TextIsOneBoundedLineAndStaysText) {
    say(one, R"({"type":"nameChange","name":" \"},\u0000\\\n\u202e<b>\ud83d\ude00 "})");
    EXPECT_THAT(two.take(), ElementsAre(R"({"type":"playerNameChanged","id":1,"name":"\"},\\ <b>😀"})"));
    say(one, R"({"type":"nameChange","name":")" + std::string(500, 'n') + R"("})");
    forget();
    say(one, R"({"type":"chat","message":")" + std::string(5000, 'm') + R"("})");
    EXPECT_THAT(two.take(), ElementsAre(R"({"type":"chat","id":1,"name":")" + std::string(32, 'n') +
                                        R"(","message":")" + std::string(256, 'm') + R"("})"));
}

TEST_F(JsonProtocol, ABadMessageIsExplainedToItsSenderAndNobodyElse) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "not JSON at byte 1"},
        {R"({"type":"move","x":1,"y":2)", "not JSON"},
        {moveTo(1, 2) + "x", "not JSON"},
        {moveTo(1, 2) + '\0', "zero byte"},
        {R"({"type":"move","x":NaN,"y":2})", "not JSON"},
        {R"({"type":"move","x":1e999,"y":2})", "too large to be finite"},
        {R"({"type":"move","x":null,"y":2})", R"(\"x\" must be a number)"},
        {R"({"type":"move","x":1,"y":"2"})", R"(\"y\" must be a number)"},
        {R"({"type":"move","x":1,"y":2,"y":[2]})", R"(\"y\" must be a number)"},
        {R"({"type":"move","at":{"x":1,"y":2}})", R"(\"x\" must be a number)"},
        {R"({"type":"shoot","x":1,"y":2})", R"(\"angle\" must be a number)"},
        {R"({"type":"chat","message":{"a":"b"}})", R"(\"message\" must be a string)"},
        {R"({"type":"chat","message":" \n"})", R"(\"message\" is blank)"},
        {R"({"type":"chat","message":"\ud800"})", "surrogate"},
        {"{\"type\":\"chat\",\"message\":\"\xff\"}", "UTF-8"},
        {R"({"type":"nameChange","name":7})", R"(\"name\" must be a string)"},
        {R"({"type":"scoreUpdate","score":99})", R"(\"type\" must be \"move\")"},
        {"{}", R"(\"type\" must be a string)"},
        {"null", "must be a JSON object"},
        {"[1]", "must be a JSON object"},
        {R"({"a":)" + std::string(10'000, '['), "nested more than 16 deep"},
    };
    for (const auto& [message, cause] : cases) {
        say(one, message);
        EXPECT_THAT(one.take(), ElementsAre(AllOf(StartsWith(R"({"type":"error","message":")"), HasSubstr(cause))))
            << message;
    }
    handshake(1);
    EXPECT_THAT(two.take(), IsEmpty());
    EXPECT_FALSE(one.farewell);
}

TEST_F(JsonProtocol, AMoveInEachFrameOfAFastScreenIsPassedOn) {
    for (int frame = 0; frame < 2400; ++frame) {
        say(one, moveTo(frame % 100, 0));
        now += 1.0 / 240;
    }
    EXPECT_THAT(two.take(), SizeIs(2400));
}

TEST_F(JsonProtocol, OfAFloodOfMovesTheLastIsNotLostOrOvertaken) {
    for (int x = 1; x <= 1000; ++x) say(one, moveTo(x, 0));
    EXPECT_THAT(two.take(), SizeIs(250));
    handshake(0);
    EXPECT_THAT(two.take(), ElementsAre(HasSubstr(R"("x":1000,)")));
    say(one, moveTo(7, 0));
    say(one, R"({"type":"chat","message":"here"})");
    EXPECT_THAT(two.take(), ElementsAre(HasSubstr(R"("x":7,)"), HasSubstr("here")));
}

TEST_F(JsonProtocol, AFloodOfChatOrShotsIsRefusedUntilTimePasses) {
    for (int i = 0; i < 500; ++i) say(one, R"({"type":"chat","message":"a"})");
    EXPECT_THAT(two.take(), SizeIs(50));
    EXPECT_THAT(one.take().back(), HasSubstr("more than 5 lines"));
    for (int i = 0; i < 500; ++i) say(one, shotFrom(0, 0, 3));
    EXPECT_THAT(two.take(), SizeIs(40));
    EXPECT_THAT(one.take().back(), HasSubstr("more than 20 shots"));
    handshake(1);
    say(one, R"({"type":"chat","message":"again"})");
    EXPECT_THAT(two.take(), ElementsAre(HasSubstr("again")));
}

TEST_F(JsonProtocol, AnAddressSharesOneRateLimitAndEachOfItsPlayersMovesStillArrive) {
    const auto greedy = crowd(50);
    for (RecordedConnection* connection : greedy)
        for (int x = 1; x <= 250; ++x) say(*connection, moveTo(x, 0));
    EXPECT_LT(one.take().size(), 1600U); // 64 kB
    say(*greedy[0], shotFrom(0, 0, 0));
    EXPECT_THAT(greedy[0]->take().back(), HasSubstr("sending too much"));
    say(two, moveTo(1, 2));
    EXPECT_THAT(one.take(), ElementsAre(R"({"type":"playerMoved","id":2,"x":1,"y":2})"));
    handshake(1.0 / 30);
    EXPECT_THAT(one.sent, AllOf(SizeIs(44), testing::Each(HasSubstr(R"("x":250,)")))); // six had been passed on
}

TEST_F(JsonProtocol, AClassOfFortyMovesInEveryFrameAndNothingIsLeftOut) {
    const auto pupils = crowd(40);
    for (int frame = 0; frame < 60; ++frame) {
        for (RecordedConnection* pupil : pupils) say(*pupil, moveTo(1000 + frame / 7.0, 1000 / 3.0));
        handshake(1.0 / 60);
        ASSERT_THAT(one.sent, SizeIs(40));
        forget();
    }
}

TEST_F(JsonProtocol, ATicksCopiesAreBoundedWhateverAllTheAddressesSend) {
    struct Counter final : ClientConnection {
        void send(std::string_view /*message*/) override { ++count; }
        std::size_t backlog() const override { return 0; }
        void close(CloseCode /*code*/, std::string_view /*reason*/) override {}
        std::size_t count = 0;
    };
    std::vector<Counter> many(200);
    for (Counter& connection : many) json.opened(connection, {"many"}, now);
    many[0].count = 0;
    for (Counter& connection : many)
        for (int x = 0; x < 40; ++x) json.received(connection, moveTo(x, 0), now);
    EXPECT_NEAR(many[0].count * many.size(), JsonWorld::maxCopiesInTick, many.size());
}

TEST_F(JsonProtocol, AnAddressHasALimitOnBulletsInFlight) {
    const auto greedy = crowd(60);
    for (int round = 0; round < 40; ++round) {
        for (RecordedConnection* connection : greedy) say(*connection, shotFrom(0, 1900, 0));
        handshake(0.05);
    }
    EXPECT_THAT(one.take(), SizeIs(JsonWorld::maxBulletsFromAddress));
    say(two, shotFrom(0, 0, 0));
    EXPECT_THAT(one.take(), ElementsAre(HasSubstr("bulletFired")));
    handshake(5);
    say(*greedy[0], shotFrom(0, 0, 0));
    EXPECT_THAT(one.take(), ElementsAre(HasSubstr("bulletFired")));
}

TEST_F(JsonProtocol, AClientThatIsBehindGetsTheOutcomeOnceItHasCaughtUp) {
    say(one, moveTo(100, 100));
    one.take();
    one.waiting = JsonWorld::longestBacklog + 1;
    handshake(0);
    for (int x = 1; x <= 9; ++x) say(two, moveTo(x, 0));
    say(two, R"({"type":"nameChange","name":"Bo"})");
    say(two, R"({"type":"chat","message":"hi"})");
    say(two, shotFrom(50, 118, 0));
    handshake(1);
    EXPECT_THAT(one.take(), ElementsAre(HasSubstr("hi")));
    one.waiting = 0;
    handshake(0);
    EXPECT_THAT(one.take(), ElementsAre(R"({"type":"playerMoved","id":2,"x":9,"y":0})",
                                        R"({"type":"playerNameChanged","id":2,"name":"Bo"})",
                                        R"({"type":"scoreUpdate","id":2,"score":10})"));
}

TEST_F(JsonProtocol, ABulletTakesTimeToHitAndEachHitScoresTen) {
    say(one, moveTo(100, 100));
    say(two, moveTo(718, 100));
    for (const std::string score : {"10", "20"}) {
        say(one, shotFrom(118, 118, 0));
        forget();
        for (int tick = 0; tick < 29; ++tick) handshake(1.0 / 30);
        EXPECT_THAT(one.sent, IsEmpty());
        for (int tick = 0; tick < 100; ++tick) handshake(1.0 / 30);
        EXPECT_THAT(one.sent, ElementsAre(R"({"type":"scoreUpdate","id":1,"score":)" + score + "}"));
        EXPECT_EQ(two.sent, one.sent);
    }
}

TEST_F(JsonProtocol, ABulletHitsOnceHoweverLongTheTickAndFromAnySide) {
    say(join(), moveTo(1000, 1000));
    say(two, moveTo(1000, 1000));
    say(one, moveTo(0, 0));
    for (int eighth = 0; eighth < 8; ++eighth) {
        const double angle = eighth * 0.7853981633974483;
        say(one, shotFrom(1018 - 500 * std::cos(angle), 1018 - 500 * std::sin(angle), angle));
        forget();
        handshake(10);
        EXPECT_THAT(one.take(), ElementsAre(HasSubstr("scoreUpdate"))) << eighth;
    }
}

TEST_F(JsonProtocol, ABulletThatMissesOrWhoseShooterHasLeftScoresNothing) {
    say(one, moveTo(100, 100));
    say(two, moveTo(500, 100));
    say(one, shotFrom(118, 137, 0));
    say(one, shotFrom(118, 118, 3.14));
    say(one, shotFrom(460, 100, 0.78)); // past its corner
    forget();
    handshake(10);
    EXPECT_THAT(two.take(), IsEmpty());
    say(one, shotFrom(118, 118, 0));
    json.closed(one, CloseCode::Leaving, now);
    forget();
    handshake(10);
    EXPECT_THAT(two.take(), IsEmpty());
}

} // namespace
} // namespace limner::net
