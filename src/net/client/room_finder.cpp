#include <limner/net/room_finder.hpp>

#include "client/itinerary.hpp"
#include "client/network.hpp"
#include "packets.hpp"

namespace limner::net {

struct RoomFinder::Impl {
    std::unique_ptr<Network> network;
    std::unique_ptr<Socket> socket{};
    double deadline = 0;
    RoomsAnswer answer{};
};

RoomFinder::RoomFinder(const ClientOptions& options, std::unique_ptr<Network> network)
    : impl_(new Impl{std::move(network)}) {
    constexpr double patience = 10;
    Impl& self = *impl_;
    self.deadline = self.network->now() + patience;
    const Itinerary itinerary(options, self.network->home());
    if (!itinerary.hasServer()) {
        self.answer.error = noServer;
        return;
    }
    self.socket = self.network->dial(itinerary.desk());
    std::string packet;
    encode(Inquiry{.listsRooms = true, .request = {options.game}}, packet);
    self.socket->send(packet);
}

RoomFinder::~RoomFinder() = default;

bool RoomFinder::update() {
    Impl& self = *impl_;
    if (!self.socket) return true;
    if (const auto packet = self.socket->receive()) {
        if (!decode(*packet, self.answer)) self.answer = {.error = "the server does not speak Limner's protocol"};
    } else if (const auto ending = self.socket->ending()) {
        self.answer.error = ending->words();
    } else if (self.network->now() > self.deadline) {
        self.answer.error = "the server does not answer";
    } else {
        return false;
    }
    self.socket->close(Farewell::Leaving);
    self.socket.reset();
    return true;
}

const std::vector<RoomInfo>& RoomFinder::rooms() const {
    return impl_->answer.rooms;
}

const std::string& RoomFinder::problem() const {
    return impl_->answer.error;
}

} // namespace limner::net
