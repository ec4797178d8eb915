#include <limner/net/room_finder.hpp>

#include "client/network.hpp"
#include "client/room_locator.hpp"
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
    const RoomLocator locator(options, self.network->home());
    if (!locator.hasServer()) {
        self.answer.error = noServer;
        return;
    }
    self.socket = self.network->dial(locator.matchUrl());
    std::string packet;
    encode(MatchQuery{.listsRooms = true, .request = {options.game}}, packet);
    self.socket->send(packet);
}

RoomFinder::~RoomFinder() = default;

bool RoomFinder::update() {
    Impl& self = *impl_;
    if (!self.socket) return true;
    if (const auto packet = self.socket->receive()) {
        if (!decode(*packet, self.answer)) self.answer = {.error = "the server does not speak Limner's protocol"};
    } else if (const auto ending = self.socket->ending()) {
        self.answer.error = ending->description();
    } else if (self.network->now() > self.deadline) {
        self.answer.error = "the server does not answer";
    } else {
        return false;
    }
    self.socket->close(CloseCode::Leaving);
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
