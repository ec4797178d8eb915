#include "json/json_service.hpp"

namespace limner::net {

void JsonService::opened(ClientConnection& connection, const Handshake& handshake, double /*now*/) {
    if (handshake.room.size() > limit::key)
        return connection.close(CloseCode::Broken,
                                "the room's name is longer than " + std::to_string(limit::key) + " bytes");
    const auto world = worlds_.try_emplace(handshake.room).first;
    if (world->second.join(nextId_, connection, handshake, random_)) seats_[&connection] = {world, nextId_++};
}

void JsonService::received(ClientConnection& connection, std::string_view message, double now) {
    const Seat& seat = seats_.at(&connection);
    seat.world->second.receive(seat.id, JsonRequest::read(message), now);
}

void JsonService::closed(ClientConnection& connection, CloseCode /*code*/, double /*now*/) {
    const auto [world, id] = seats_.at(&connection);
    seats_.erase(&connection);
    world->second.leave(id);
    if (world->second.empty()) worlds_.erase(world);
}

void JsonService::advance(double now) {
    for (auto& [name, world] : worlds_) world.advance(now);
}

} // namespace limner::net
