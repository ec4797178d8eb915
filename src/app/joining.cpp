#include "joining.hpp"

#include "command_line.hpp"
#include "display_parts.hpp"

#include <limner/display.hpp>
#include <limner/net/client.hpp>
#include <limner/report.hpp>

namespace limner::net {
namespace {

void readClientFlags(Display& display) {
    CommandLine& commandLine = display.parts().commandLine;
    const bool gameHasFlags = commandLine.hasGameFlags();
    withFlags(display, {});
    if (!gameHasFlags) commandLine.endEngineFlags(); // it may still be reading argv itself
}

// Only a program that makes a Client from a Display links this file.
[[maybe_unused]] const bool declaresClientFlags = (DisplayParts::readClientFlags = readClientFlags, true);

} // namespace

ClientOptions withFlags(Display& display, ClientOptions options) {
    const std::string server = display.option("--server", options.server, "the address of the server to play on");
    // A link that anybody can write must not send the player's secret elsewhere.
    if (server == options.server || options.token.empty() || !CommandLine::allowsUnknownArguments)
        options.server = server;
    else
        report("the address's server is ignored, since the game has a token");
    const std::string room = display.option("--room", "", "the room to join there, by its name");
    if (!room.empty()) {
        options.room = room;
        options.match.reset();
    }

    Match match = options.match.value_or(Match());
    bool matches = display.flag("--match", "have the server find a room") || options.match;
    const auto given = [&matches]<class Value>(Value& field, Value value) {
        if (value == Value()) return;
        field = std::move(value);
        matches = true;
    };
    given(match.mode, display.option("--mode", "", "find one in this mode"));
    given(match.roomSize, display.option("--room-size", 0, 1, 10'000, "find one for N players"));
    given(match.isPrivate, display.flag("--private", "open one that only its code leads to"));
    given(match.code, display.option("--code", "", "join the private room that has it"));
    if (matches) options.match = match;
    options.name = display.option("--name", options.name, "your name");
    options.lag = display.option("--lag", options.lag, 0, 2000, "add a round trip of N milliseconds, with jitter");
    return options;
}

Client::Client(Display& display, ClientOptions options)
    : Client(static_cast<World&>(display), withFlags(display, std::move(options))) {}

} // namespace limner::net
