#pragma once

#include "field.hpp"

namespace shooter {

/// Explosions, sparks and shake: all that is for show.
class Effects {
public:
    explicit Effects(World& world);

    /// A `size` of 1 is 96 pixels across.
    void explode(Point at, double size);
    void sparks(Point at, int count, Color color);
    /// Shakes the view by that many pixels, dying away.
    void shake(double pixels);
    void update();

private:
    World& world_;
    Group<Sprite> blasts_;
    ParticleSystem particles_;
    Image blast_{"explosion.png"};
    double shaking_ = 0;
};

/// A nebula, a planet and stars that drift down behind everything, the nearer the faster.
class Sky {
public:
    explicit Sky(World& world);

private:
    /// Each time that it is `lap` pixels on, it comes round again.
    void drift(Component thing, double speed, double lap);

    Group<> things_;
};

} // namespace shooter
