#pragma once

#include "bot.hpp"
#include "rules.hpp"

#include <optional>

namespace arena {

/// The match as the server plays it. Host it with `server.host<arena::Room>("arena", bots)`.
class Room : public net::Room {
public:
    /// Bots take no seats.
    explicit Room(int bots = 0, int seats = 16, std::optional<std::uint64_t> seed = {});

    void join(net::Player& player) override;
    void steer(net::Player& player, Component& body, const net::Controls& controls) override;
    void update(double dt) override;

private:
    void wound(net::Player& shooter, Component& victim);
    /// The number of a pad that has nobody near it.
    int quietPad();

    std::vector<Component> walls_ = buildWalls(*this);
    std::vector<Bot> bots_;
    int arrivals_ = 0;
};

} // namespace arena
