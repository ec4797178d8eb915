#pragma once

#include <limner/net/room.hpp>
#include <limner/tile_map.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace limner::net {

/// Each has a flag, which overrides it. docs/server.md says more.
/// C++ only: the server is a native program.
struct ServerOptions {
    std::string host = "127.0.0.1"; ///< The address to listen on. "0.0.0.0" lets other machines in.
    int port = 8080;                ///< 0 is any that is free.
    std::string serve{};            ///< A folder whose files it serves over HTTP.
    int lag = 0;                    ///< As ClientOptions::lag, for every connection.
    int threads = 0;                ///< That run rooms. 0 is one for each core that the process may use.
    std::string cert{};             ///< With these two PEM files it speaks TLS.
    std::string key{};
    /// A file or an https URL with the keys that verify players' JWTs. Without it or LIMNER_JWT_KEY, everybody is a
    /// guest.
    std::string jwtKey{};
    std::string redis{};     ///< The URL of a Redis through which servers share their rooms. Or LIMNER_REDIS_URL.
    std::string publicUrl{}; ///< Where clients reach this server, if not at its own host and port.
    std::string proxy{};     ///< Addresses and ranges, besides loopback, whose X-Forwarded-For is believed.
    /// How many connections each address may have, or 0 for any number. Unset, it is 400, and loopback has no limit.
    std::optional<int> perAddress{};
    int drain = 3;             ///< Seconds for matches to end after SIGTERM.
    std::string jwtAudience{}; ///< This server's name in a token's `aud`. Without it, a token may name no audience.
    std::string jwtIssuer{};   ///< If set, a token's `iss` must be this.
    /// The sites whose pages may play here, such as "https://example.com,https://*.example.net". Empty allows all.
    std::string origins{};
    int memory = 512;          ///< Megabytes for all the clients' queues, shared components and values.
    bool jsonProtocol = false; ///< Whether it also speaks Limn's JSON protocol, at /.
    /// A folder of rooms in JavaScript or TypeScript, which run in Node. Each file that exports a room by default is a
    /// game of that file's name.
    std::string rooms{};
    int roomMemory = 512; ///< Megabytes for each Node process that runs those rooms.
    /// Where lasting data is kept: an SQLite file, or a PostgreSQL URL. Or LIMNER_DATABASE_URL. By default it is a file
    /// in the user's data folder.
    std::string database{};
    std::string recordings{}; ///< The folder for recorded matches. By default it is in the user's data folder.
    std::string replay{};     ///< A recorded match, which spectators then watch in the room "replay".
};

/// Hosts rooms at /play, a matchmaker at /match, and files. A program that has one links
/// limner::server.
///
///     int main(int argc, char** argv) {
///         net::Server server({}, argc, argv);
///         server.host<Tag>("tag");
///         return server.run();
///     }
///
/// A room is made, run and destroyed on one thread, but different rooms are on different threads, and none on the one
/// that calls run(). What rooms or their makers share must be constant or guarded, unless `threads` is 1.
/// C++ only: the server is a native program.
class Server {
public:
    /// Given `main`'s arguments, it gives the program a flag for each option, and --help.
    explicit Server(const ServerOptions& options = {}, int argc = 0, const char* const* argv = nullptr);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Lets clients ask for a game by this name. Each room of it is made from copies of the arguments.
    template <std::derived_from<Room> T, class... Arguments>
    void host(std::string_view game, Arguments... arguments) {
        host(game, [arguments...] { return std::make_unique<T>(arguments...); });
    }
    /// Several threads may call `make` at once. run() also calls it once as it starts, to learn the number of seats.
    void host(std::string_view game, std::function<std::unique_ptr<Room>()> make);

    /// A flag of the program's own, which also appears in --help.
    int option(std::string_view name, int fallback, int least, int most, std::string_view help);

    /// Prints its address, and serves until stop() or SIGINT, or until it has drained after SIGTERM. Returns the exit
    /// status for `main`: 0, 1 if it cannot start, or 2 for a bad command line. If a room is stuck in a loop as it
    /// stops, it cannot return, and ends the process with 1.
    int run();
    /// Any thread may call these two.
    void stop();
    /// The port that it listens on, or 0 until it does.
    int port() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// Display::loadMap() for a room, which has the map's walls and objects for as long as the result lasts. It reads no
/// images. A failure is reported, and gives an empty map that holds the `error`.
/// In JavaScript, `net.loadMap(room, path)`: it throws for a failure, and a page must first `await
/// net.preloadMap(path)`.
[[nodiscard]] TileMap loadMap(World& world, std::string_view path);

} // namespace limner::net
