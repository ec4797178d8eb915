#include "lagged.hpp"
#include "server/recorded_line.hpp"

#include <gmock/gmock.h>

namespace limner::net {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Diary final : Service {
    void opened(Line& newLine, const Pass& pass, double /*now*/) override {
        line = &newLine;
        events.push_back("open " + pass.room);
    }
    void received(Line& /*line*/, std::string_view message, double /*now*/) override { events.emplace_back(message); }
    void closed(Line& /*line*/, Farewell code, double /*now*/) override {
        events.push_back("close " + std::to_string(static_cast<int>(code)));
    }
    void advance(double /*now*/) override { ++advances; }
    bool busy() const override { return false; }

    Line* line = nullptr;
    std::vector<std::string> events;
    int advances = 0;
};

/// Each way takes 80 to 120 ms.
struct Lag : testing::Test {
    void pass(int ms) {
        for (int i = 0; i < ms; i += 2) lagged->advance(now += 0.002);
    }
    void open() {
        lagged->opened(line, {"r"}, now);
        pass(130);
        inner.events.clear();
    }

    Diary inner;
    RecordedLine line;
    std::unique_ptr<Lagged> lagged = std::make_unique<Lagged>(inner, 100, 200, 1000);
    double now = 1;
};

TEST_F(Lag, WhatAClientDoesArrivesLateAndInOrder) {
    lagged->opened(line, {"r"}, now);
    lagged->received(line, "a", now);
    lagged->received(line, "b", now);
    lagged->closed(line, Farewell::Abandoned, now);
    pass(78);
    EXPECT_THAT(inner.events, IsEmpty());
    EXPECT_TRUE(lagged->busy());
    pass(44);
    EXPECT_THAT(inner.events, ElementsAre("open r", "a", "b", "close 4000"));
    EXPECT_FALSE(lagged->busy());
}

TEST_F(Lag, WhatAServiceDoesInATickLeavesLateAndTogether) {
    open();
    inner.line->send("a");
    inner.line->send("b");
    inner.line->close(Farewell::Kicked, "out");
    lagged->received(line, "too late", now);
    pass(78);
    EXPECT_THAT(line.sent, IsEmpty());
    EXPECT_FALSE(line.farewell);
    for (int i = 0; i < 30 && line.sent.empty(); ++i) pass(2);
    EXPECT_THAT(line.sent, ElementsAre("a", "b"));
    EXPECT_EQ(line.farewell, Farewell::Kicked);
    EXPECT_EQ(line.reason, "out");
    pass(130);
    EXPECT_THAT(inner.events, IsEmpty());
    EXPECT_FALSE(lagged->busy());
}

TEST_F(Lag, TheServiceKeepsItsOwnRateAndSeesTheRealBacklog) {
    open();
    inner.advances = 0;
    pass(1000);
    EXPECT_NEAR(inner.advances, 100, 1);
    line.waiting = 7;
    inner.line->send("on its way");
    EXPECT_EQ(inner.line->backlog(), 7U);
}

TEST_F(Lag, ALineWithTooMuchOnItsWayIsClosed) {
    open();
    for (int i = 0; i < 3; ++i) inner.line->send(std::string(400, 'x'));
    pass(130);
    EXPECT_EQ(line.farewell, Farewell::TryLater);
    EXPECT_THAT(inner.events, ElementsAre("close 1013"));
}

TEST_F(Lag, TheServiceIsLeftWithNoLineThatHasGone) {
    open();
    lagged.reset();
    EXPECT_THAT(inner.events, ElementsAre("close 1001"));
}

} // namespace
} // namespace limner::net
