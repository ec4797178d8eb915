#include "bots_command.hpp"

#include "close_reasons.hpp"
#include "environment.hpp"
#include "load_test.hpp"
#include "native/address.hpp"
#include "operands.hpp"
#include "resources.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <cstdio>
#include <fstream>
#include <limits>

namespace limner {
namespace {

/// A token is not taken on the command line, which other users can read.
std::string readToken(CommandLine& line) {
    const auto path = line.text("--token-file", "FILE", "sign in with the JWT in it, or else in $LIMNER_TOKEN");
    if (!path) return os::environmentValue("LIMNER_TOKEN");
    std::string token(16 << 10, '\0'); // longer than a server takes
    std::ifstream file(*path);
    token.resize(file.read(token.data(), std::ssize(token)).gcount());
    if (trimmed(token).empty()) line.fail("cannot read a token from " + inQuotes(*path));
    return std::string(trimmed(token));
}

bots::LoadTestOptions readOptions(CommandLine& line) {
    bots::LoadTestOptions plan;
    plan.count = line.integer("--count", 1, 50'000, "how many bots (10)").value_or(plan.count);
    plan.seconds =
        line.integer("--seconds", 1, 86'400, "how long to measure, once all are in (10)").value_or(plan.seconds);
    plan.client.game = line.text("--game", "NAME", "arena, relay, or a server's own (arena)").value_or("arena");
    const auto room = line.text("--room", "NAME", "join by name, and not through the matchmaker");
    const auto mode = line.text("--mode", "NAME", "the mode to ask the matchmaker for");
    const int size =
        line.integer("--room-size", 1, 50'000, "bots in each room; named ones are then NAME-1 and so on").value_or(0);
    if (room && mode) line.fail("--mode is for the matchmaker, which --room goes round");
    if (room) {
        plan.client.room = *room;
        plan.namedRoomSize = size;
    } else {
        plan.client.match = {.mode = mode.value_or(""), .roomSize = size};
    }
    plan.client.token = readToken(line);
    plan.joinRate = line.integer("--join-rate", 1, 10'000, "the most joins a second (200)").value_or(plan.joinRate);
    plan.seed =
        line.integer<std::uint64_t>("--seed", 0, std::numeric_limits<std::uint64_t>::max(), "of their moves (1)")
            .value_or(plan.seed);
    plan.fires = !line.flag("--no-fire", "only move and aim");
    return plan;
}

std::string readUrl(CommandLine& line) {
    const std::vector<std::string> words = operandsOf(line);
    if (words.size() != 1) {
        line.fail("bots needs one URL, and was given " + std::to_string(words.size()));
        return {};
    }
    std::string url = socketUrl(words.front());
    if (!net::Address::parse(url)) line.fail(net::badAddress(words.front()).reason);
    return url;
}

void allowSockets(int count, CommandLine& line) {
    constexpr std::uint64_t spare = 128; // for sockets that are asking the matchmaker, or closing
    const std::uint64_t allowed = os::raiseOpenFileLimit(std::numeric_limits<std::uint64_t>::max());
    if (allowed < count + spare)
        line.fail(std::to_string(count) + " bots need " + std::to_string(count + spare) +
                  " open files, and the hard `ulimit -n` is " + std::to_string(allowed));
}

} // namespace

int runBotsCommand(int argc, const char* const* argv) {
    CommandLine line(argc, argv);
    bots::LoadTestOptions plan = readOptions(line);
    const bool asJson = line.flag("--json", "print the report as one line of JSON");
    plan.client.server = readUrl(line);
    allowSockets(plan.count, line);
    if (const auto status = line.validate()) return *status;

    bool allPlayed = false;
    setReportHandler([](std::string_view) {}); // the report counts each cause
    bots::runLoadTest(plan, [&](const bots::Report& report) {
        if (report.joined == 0) printError("no bot could join: " + report.firstRefusal);
        if (asJson || report.joined > 0) std::fputs((asJson ? report.json() : report.table()).c_str(), stdout);
        std::fflush(stdout);
        allPlayed = report.playing == report.count;
    });
    setReportHandler({});
    return allPlayed ? 0 : 1;
}

} // namespace limner
