#pragma once

#include "art.hpp"

#include <limner/limner.hpp>

#include <vector>

constexpr double tile = 48;

/// Something to stand on: earth, which is solid, or a plank, which the hero can jump through from below.
class Ledge : public limner::Component {
public:
    Ledge(const Art& art, const limner::Rect& place, bool isSolid);
    void update(limner::Canvas& canvas) override;

    bool solid;

private:
    const Art* art_;
};

/// Walks to and fro about the place where it starts.
class Slime : public limner::Component {
public:
    Slime(const Art& art, double left, double floor);
    void move() override;
    void squash();

    bool alive = true;

private:
    const Art* art_;
};

/// Everything in the level but the hero. It is all on the display for as long as this lasts.
struct Level {
    Level(limner::World& world, int scene, const Art& art);

    double width = 0;
    limner::Point start;
    std::vector<Ledge> ledges;
    std::vector<limner::Component> flowers;
    std::vector<limner::Component> spikes;
    std::vector<limner::Component> coins;
    std::vector<Slime> slimes;
    limner::Component flag;
};
