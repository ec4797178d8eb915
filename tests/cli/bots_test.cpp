#include "soak/tcp.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <csignal>
#include <thread>

namespace limner {
namespace {

using testing::HasSubstr;

/// What follows `start` on its line, once the program has printed that.
std::string awaitLine(Process& process, const std::string& start) {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        const bool ended = process.status().has_value();
        const std::string output = process.output();
        const std::size_t at = output.find(start);
        if (const std::size_t end = output.find('\n', at); end != std::string::npos)
            return output.substr(at + start.size(), end - at - start.size());
        if (ended) throw std::runtime_error("it ended too soon: " + output);
    }
}

class Bots : public testing::Test {
protected:
    void serve(std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {LIMNER_SERVER, "--port", "0"});
        server = std::make_unique<Process>(flags);
        url = awaitLine(*server, "Listening on ");
    }
    void start(std::vector<std::string> flags, const char* seconds = "1") {
        flags.insert(flags.begin(), {"env", "-u", "LIMNER_TOKEN", LIMNER_COMMAND, "bots", url, "--seconds", seconds});
        bots = std::make_unique<Process>(flags);
    }
    nlohmann::json findings() { return nlohmann::json::parse("{\"count\"" + awaitLine(*bots, "{\"count\"")); }

    std::unique_ptr<Process> server;
    std::unique_ptr<Process> bots;
    std::string url;
};

TEST_F(Bots, PlayTheArenaByTheMatchmakerAndMeasureItsLag) {
    serve({"--lag", "100"});
    start({"--count", "20", "--room-size", "4", "--json"});
    const nlohmann::json found = findings();
    EXPECT_EQ(bots->wait(), 0) << bots->output();
    EXPECT_THAT(bots->output(), HasSubstr("Measuring 20 bots for 1 s\n"));
    EXPECT_EQ(found["joined"], 20);
    EXPECT_EQ(found["refused"], 0);
    EXPECT_GT(found["sent"]["bytes"], found["sent"]["packets"]);
    // A slow machine can only add to the lag, or leave none to measure.
    for (const char* delay : {"roundTrip", "confirmation"})
        EXPECT_TRUE(found[delay].is_null() || found[delay]["p50"] > 70) << found;
}

TEST_F(Bots, FillNumberedRelayRoomsAndPrintATable) {
    serve();
    start({"--game", "relay", "--count", "70", "--room", "den", "--room-size", "35"}); // one room has 64 seats
    EXPECT_EQ(bots->wait(), 0);
    EXPECT_THAT(bots->output(), HasSubstr("70 of 70 joined, 0 refused"));
    EXPECT_THAT(bots->output(), HasSubstr("packets a second"));
}

TEST_F(Bots, CountRefusalsAndDropsByTheirCause) {
    serve();
    start({"--count", "18", "--room", "den", "--json"});
    EXPECT_EQ(findings()["causes"]["refused"].dump(), R"({"the room is full: it has 16 seats":2})");
    EXPECT_EQ(bots->wait(), 1);

    start({"--count", "3", "--json"}, "4");
    awaitLine(*bots, "Measuring");
    server->signal(SIGKILL);
    EXPECT_EQ(findings()["dropped"], 3);
    EXPECT_EQ(findings()["playing"], 0);
    EXPECT_EQ(bots->wait(), 1);
}

TEST_F(Bots, SignInWithTheTokenInAFile) {
    const Scratch scratch;
    serve({"--jwt-key", scratch.write("key", std::string(32, 'k'))});
    start({});
    EXPECT_EQ(bots->wait(), 1);
    EXPECT_THAT(bots->output(), HasSubstr("no bot could join: this server needs a token"));

    // HS256 of {"sub":"bot","exp":9999999999}.
    const std::string token = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJib3QiLCJleHAiOjk5OTk5OTk5OTl9."
                              "cRU3jlKnVSEVNdjYo0yopsMmVR-G66cspJzrA8xGJts\n";
    start({"--count", "2", "--room", "den", "--token-file", scratch.write("token", token)});
    EXPECT_EQ(bots->wait(), 0) << bots->output();
}

TEST_F(Bots, SayThatNoServerIsThere) {
    const soak::Tcp deaf = soak::Tcp::reserve();
    const std::string authority = "127.0.0.1:" + std::to_string(deaf.port());
    url = "ws://" + authority;
    start({});
    EXPECT_EQ(bots->wait(), 1);
    EXPECT_EQ(bots->output(), "limner: no bot could join: " + authority + ": Connection refused\n");
}

TEST_F(Bots, RefuseABadCommandLine) {
    const auto expectRefusal = [this](const std::vector<std::string>& flags, const std::string& cause) {
        start(flags);
        EXPECT_EQ(bots->wait(), 2);
        EXPECT_THAT(bots->output(), HasSubstr(cause));
    };
    url = "ftp://127.0.0.1/?seat=SECRET";
    expectRefusal({}, "the address \"ftp://127.0.0.1/\" cannot be used");
    expectRefusal({"--count", "0"}, "--count is \"0\"; expected a whole number from 1");
    expectRefusal({"--token-file", "/missing"}, "cannot read a token from \"/missing\"");
    expectRefusal({"--room", "den", "--mode", "duel"}, "--mode is for the matchmaker");
    expectRefusal({"--speed"}, "unknown flag \"--speed\"");
}

} // namespace
} // namespace limner
