#pragma once

#include <limner/net/room.hpp>
#include <limner/tile_map.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace limner::net {

/// The command line overrides these.
struct ServerOptions {
    std::string host = "127.0.0.1"; ///< The address to listen on. "0.0.0.0" lets other machines in.
    int port = 8080;                ///< 0 is any that is free.
    std::string serve{};            ///< A folder whose files it serves over HTTP.
    int lag = 0;                    ///< As ClientOptions::lag, for every connection.
};

/// Hosts rooms at /play, Limn's JSON protocol at /, and files. A program that has one links limner::server.
///
///     int main(int argc, char** argv) {
///         net::Server server({}, argc, argv);
///         server.host<Tag>("tag");
///         return server.run();
///     }
class Server {
public:
    /// Given `main`'s arguments, it gives the program --host, --port, --serve, --lag and --help.
    explicit Server(const ServerOptions& options = {}, int argc = 0, const char* const* argv = nullptr);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Lets clients ask for a game by this name. Each room of it is made from copies of the arguments.
    template <std::derived_from<Room> T, class... Arguments>
    void host(std::string_view game, Arguments... arguments) {
        host(game, [arguments...] { return std::make_unique<T>(arguments...); });
    }
    void host(std::string_view game, std::function<std::unique_ptr<Room>()> make);

    /// A flag of the program's own, which also appears in --help.
    int option(std::string_view name, int fallback, int least, int most, std::string_view help);

    /// Prints its address, and serves until stop(), SIGINT or SIGTERM. Returns the exit status for `main`: 0, 1 if it
    /// cannot listen or has no such folder to serve, or 2 for a bad command line.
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
[[nodiscard]] TileMap loadMap(World& world, std::string_view path);

} // namespace limner::net
