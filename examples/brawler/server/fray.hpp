#pragma once

#include "../moves.hpp"

namespace brawler {

/// A room of the online game. Rounds follow each other, and a bot stands in for as long as a player is alone.
class Fray : public net::Room {
public:
    Fray();

    void join(net::Player& player) override;
    void leave(net::Player& player) override;
    void steer(net::Player& player, Component& body, const net::Controls& controls) override;
    void hit(net::Player& player, Component& blow, Component& target) override;
    void update(double dt) override;

private:
    void enter(net::Player& player);
    void melt(Component& body);
    void endRound();

    Foundry foundry_;
    Group<> fighters_{*this};
    std::array<net::PlayerId, 4> seats_{};
    net::Player* bot_ = nullptr;
    bool isDecided_ = false;
};

} // namespace brawler
