#include "log.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <thread>

namespace limner::net {
namespace {

struct ServerLog : testing::Test {
    std::vector<nlohmann::json> lines;
    Log log{[this](const std::string& line) {
        EXPECT_EQ(line.find('\n'), std::string::npos);
        lines.push_back(nlohmann::json::parse(line));
    }};
};

TEST_F(ServerLog, EachEventIsOneObjectInWhichAPlayersTextStaysText) {
    log.write(Log::Level::Error, "chat", {{"name", "é\\\",\"level\":\"x\n\x1b[2J\xff"}, {"count", 3U}});
    ASSERT_EQ(lines.size(), 1U);
    EXPECT_THAT(lines[0]["time"].get<std::string>(), testing::MatchesRegex("[0-9-]{10}T[0-9:]{8}\\.[0-9]{3}Z"));
    lines[0].erase("time");
    EXPECT_EQ(lines[0], R"({"level":"error","event":"chat","name":"é\\\",\"level\":\"x [2J","count":3})"_json);
}

TEST_F(ServerLog, AFloodFromManyThreadsIsLeftOutAndCountedAndHidesNoOtherEvent) {
    const auto flood = [this] {
        for (int i = 0; i < 500; ++i) log.write("again", 1);
    };
    std::jthread other(flood);
    flood();
    other.join();
    log.write(Log::Level::Info, "rare", {}, 1);
    log.write("later", 2);
    ASSERT_EQ(lines.size(), 102U);
    EXPECT_EQ(lines[100]["event"], "rare");
    EXPECT_EQ(lines[101]["skipped"], 900);
}

} // namespace
} // namespace limner::net
