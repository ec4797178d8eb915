#pragma once

#include "arena/room.hpp"

#include <set>

// An arena match between scripted players, and measurements of the netcode.
namespace limner::net {

using ShotName = std::pair<PlayerId, int>;

enum class Play : std::uint8_t {
    Stroll, ///< In curves at one speed, so that any unevenness is the network's.
    Dodge,  ///< Turning sharply as keys do, and aiming at all parts of whoever is nearest, edges too.
    Fight,  ///< The same, firing as fast as it can.
    Brawl,  ///< The same with nobody ever down, so that all move and fire all the time.
};

/// Keeps everybody in the open middle, and notes the shots that count.
class Referee : public arena::Room {
public:
    Referee(Play play, std::set<ShotName>& counted) : arena::Room(0, 16, 1), play_(play), counted_(counted) {}

    void join(Player& player) override;
    void steer(Player& player, Component& body, const Controls& controls) override;

private:
    Play play_;
    std::set<ShotName>& counted_;
};

struct Stats {
    int ticks = 0;
    int lateMoves = 0; ///< Ticks in which a player's own body did not do as its controls said.
    int corrections = 0;
    std::vector<double> paces;  ///< How far another was shown to move in a tick, as a share of how far it did.
    std::vector<ShotName> hits; ///< On the shooter's screen.
    double ping = 0;
    double mostBytes = 0; ///< A second, to any one player, with the WebSocket's framing.

    /// The share of the paces that are within a quarter of the truth.
    double smoothness() const;
    double fairness(const std::set<ShotName>& counted) const;
};

class Fighter {
public:
    Fighter(World& world, Client& client, Play play, std::uint64_t seed);

    void tick();
    /// Adds to these from now on, or to none.
    void record(Stats* stats);

private:
    Controls think(const Component& body);
    void watchOthers();

    World& world_;
    Client& client_;
    Play play_;
    Random random_;
    std::vector<Component> walls_;
    Point goal_ = arena::plaza.center();
    double heading_ = 0;

    Stats* stats_ = nullptr;
    Traffic before_;
    std::uint64_t since_ = 0;
};

} // namespace limner::net
