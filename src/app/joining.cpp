#include <limner/display.hpp>
#include <limner/net/client.hpp>

namespace limner::net {
namespace {

ClientOptions withFlags(Display& display, ClientOptions options) {
    options.server = display.option("--server", options.server, "the address of the server to play on");
    options.room = display.option("--room", options.room, "the room to join there");
    options.name = display.option("--name", options.name, "your name");
    options.lag = display.option("--lag", options.lag, 0, 2000, "add a round trip of N milliseconds, with jitter");
    return options;
}

} // namespace

Client::Client(Display& display, ClientOptions options)
    : Client(static_cast<World&>(display), withFlags(display, std::move(options))) {}

} // namespace limner::net
