#include "guide/guide.hpp"

namespace limner::net {

void Guide::opened(Line& line, const Pass& pass, double /*now*/) {
    if (pass.room.size() > most::key)
        return line.close(Farewell::Broken, "the room's name is longer than " + std::to_string(most::key) + " bytes");
    const auto world = worlds_.try_emplace(pass.room).first;
    if (world->second.join(nextId_, line, pass, random_)) seats_[&line] = {world, nextId_++};
}

void Guide::received(Line& line, std::string_view message, double now) {
    const Seat& seat = seats_.at(&line);
    seat.world->second.receive(seat.id, GuideRequest::read(message), now);
}

void Guide::closed(Line& line, Farewell /*code*/, double /*now*/) {
    const auto [world, id] = seats_.at(&line);
    seats_.erase(&line);
    world->second.leave(id);
    if (world->second.empty()) worlds_.erase(world);
}

void Guide::advance(double now) {
    for (auto& [name, world] : worlds_) world.advance(now);
}

} // namespace limner::net
