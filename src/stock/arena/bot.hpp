#pragma once

#include "rules.hpp"

namespace arena {

/// Plays through the same controls as a person. It reacts slowly and aims at where its target was, so moving beats it.
class Bot {
public:
    explicit Bot(net::PlayerId id) : id_(id) {}

    net::PlayerId id() const { return id_; }
    /// Its controls for this tick.
    net::Controls think(net::Room& room, Component& body);

private:
    void plan(net::Room& room, const Component& body);
    /// The nearest heading to `wanted` that has no wall just ahead.
    double clearHeading(const World& world, const Component& body, double wanted) const;

    net::PlayerId id_;
    Ref<> foe_;
    Point goal_;    ///< Where it walks while it has no foe.
    Point mark_;    ///< Where it takes its foe to be.
    int side_ = 1;  ///< The way that it goes round walls and foes.
    int watch_ = 0; ///< Ticks since it saw its foe, or ended a burst.
    int roam_ = 0;  ///< Ticks until it chooses another goal.
    int ticks_ = 0;
    double heading_ = 0;
    double aimError_ = 0;
};

} // namespace arena
