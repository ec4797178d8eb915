#pragma once

#include <limner/limner.hpp>

namespace platformer {

using namespace limner;

/// Walks to and fro, and turns at walls and edges or when it has strayed far enough.
class Slime : public Sprite {
public:
    explicit Slime(Sprite look);
    void move() override;
    void squash();

    bool alive = true;
};

/// A platform that goes back and forth. The engine carries whatever stands on it.
class Lift : public Component {
public:
    /// It goes `travelX` and `travelY` pixels in `seconds`.
    Lift(Component look, const Properties& properties);
    void move() override;

private:
    Point travel_;
    double seconds_;
    double time_ = 0;
};

/// Everything in level.tmx, which Tiled edits. It is all on the display for as long as this lasts.
struct Level {
    explicit Level(Display& display);

    TileMap map;
    Point start;
    Group<Lift> lifts;
    Group<> spikes;
    Group<Sprite> coins;
    Group<Slime> slimes;
    Group<Sprite> flags;
};

} // namespace platformer
