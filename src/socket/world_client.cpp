// The net layer has no sockets, so the constructor that uses the system's is here.
#include "client/network.hpp"

#include <limner/net/client.hpp>
#include <limner/net/room_finder.hpp>

#include <utility>

namespace limner::net {

Client::Client(World& world, ClientOptions options) : Client(world, std::move(options), openNetwork()) {}

RoomFinder::RoomFinder(const ClientOptions& options) : RoomFinder(options, openNetwork()) {}

} // namespace limner::net
