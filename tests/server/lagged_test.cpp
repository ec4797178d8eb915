#include "lagged_service.hpp"
#include "server/recorded_connection.hpp"

#include <gmock/gmock.h>

namespace limner::net {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct EventLog final : Service {
    void opened(ClientConnection& newLine, const Handshake& handshake, double /*now*/) override {
        connection = &newLine;
        events.push_back("open " + handshake.room);
    }
    void received(ClientConnection& /*connection*/, std::string_view message, double /*now*/) override {
        events.emplace_back(message);
    }
    void closed(ClientConnection& /*connection*/, CloseCode code, double /*now*/) override {
        events.push_back("close " + std::to_string(static_cast<int>(code)));
    }
    void advance(double /*now*/) override { ++advances; }
    bool busy() const override { return false; }

    ClientConnection* connection = nullptr;
    std::vector<std::string> events;
    int advances = 0;
};

/// Each way takes 80 to 120 ms.
struct Lag : testing::Test {
    void handshake(int ms) {
        for (int i = 0; i < ms; i += 2) lagged->advance(now += 0.002);
    }
    void open() {
        lagged->opened(connection, {"r"}, now);
        handshake(130);
        inner.events.clear();
    }

    EventLog inner;
    RecordedConnection connection;
    std::unique_ptr<LaggedService> lagged = std::make_unique<LaggedService>(inner, 100, 200, 1000);
    double now = 1;
};

TEST_F(Lag, WhatAClientDoesArrivesLateAndInOrder) {
    lagged->opened(connection, {"r"}, now);
    lagged->received(connection, "a", now);
    lagged->received(connection, "b", now);
    lagged->closed(connection, CloseCode::Abandoned, now);
    handshake(78);
    EXPECT_THAT(inner.events, IsEmpty());
    EXPECT_TRUE(lagged->busy());
    handshake(44);
    EXPECT_THAT(inner.events, ElementsAre("open r", "a", "b", "close 4000"));
    EXPECT_FALSE(lagged->busy());
}

TEST_F(Lag, WhatAServiceDoesInATickLeavesLateAndTogether) {
    open();
    inner.connection->send("a");
    inner.connection->send("b");
    inner.connection->close(CloseCode::Kicked, "out");
    lagged->received(connection, "too late", now);
    handshake(78);
    EXPECT_THAT(connection.sent, IsEmpty());
    EXPECT_FALSE(connection.farewell);
    for (int i = 0; i < 30 && connection.sent.empty(); ++i) handshake(2);
    EXPECT_THAT(connection.sent, ElementsAre("a", "b"));
    EXPECT_EQ(connection.farewell, CloseCode::Kicked);
    EXPECT_EQ(connection.reason, "out");
    handshake(130);
    EXPECT_THAT(inner.events, IsEmpty());
    EXPECT_FALSE(lagged->busy());
}

TEST_F(Lag, TheServiceKeepsItsOwnRateAndSeesTheRealBacklog) {
    open();
    inner.advances = 0;
    handshake(1000);
    EXPECT_NEAR(inner.advances, 100, 1);
    connection.waiting = 7;
    inner.connection->send("on its way");
    EXPECT_EQ(inner.connection->backlog(), 7U);
}

TEST_F(Lag, AConnectionWithTooMuchInFlightIsClosed) {
    open();
    for (int i = 0; i < 3; ++i) inner.connection->send(std::string(400, 'x'));
    handshake(130);
    EXPECT_EQ(connection.farewell, CloseCode::TryLater);
    EXPECT_THAT(inner.events, ElementsAre("close 1013"));
}

TEST_F(Lag, TheServiceKeepsNoClosedConnection) {
    open();
    lagged.reset();
    EXPECT_THAT(inner.events, ElementsAre("close 1001"));
}

} // namespace
} // namespace limner::net
