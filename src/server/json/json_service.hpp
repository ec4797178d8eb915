#pragma once

#include "json/json_world.hpp"

#include <map>
#include <string>
#include <unordered_map>

namespace limner::net {

/// The service at /: the JSON protocol of Limn's multiplayer guide, with a world for each ?room=NAME. It keeps no
/// clock of its own, so each advance() is a tick.
class JsonService final : public Service {
public:
    explicit JsonService(std::uint64_t seed) : random_(seed) {}

    void opened(ClientConnection& connection, const Handshake& handshake, double now) override;
    void received(ClientConnection& connection, std::string_view message, double now) override;
    void closed(ClientConnection& connection, CloseCode code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !worlds_.empty(); }

private:
    using Worlds = std::map<std::string, JsonWorld>;
    struct Seat {
        Worlds::iterator world;
        JsonWorld::Id id;
    };

    Random random_;
    Worlds worlds_;
    std::unordered_map<ClientConnection*, Seat> seats_;
    JsonWorld::Id nextId_ = 1;
};

} // namespace limner::net
