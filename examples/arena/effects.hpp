#pragma once

#include "view.hpp"

namespace arena {

/// Beams, sparks, shake and sound: the cosmetic effects, which the room knows nothing of.
class Effects {
public:
    explicit Effects(World& world);

    void fire(const Shot& shot, Color color);
    /// The player's own shot has hit, as far as its screen can tell.
    void scored(Point at);
    /// The player is hit.
    void hurt();
    void explode(Point at, Color color);
    void materialise(Point at, Color color);
    void update();

    SoundManager sounds;

private:
    struct Beam {
        Point from, to;
        Color color;
        double strength = 1;
    };

    /// A spot of light that swells and fades.
    void flare(Point at, double side, Color color, double ms);
    void sparks(Point at, Point speed, int count, Color color);
    /// A factor that falls with the distance from the middle of the view.
    double nearness(Point at) const;

    World& world_;
    Group<> things_{world_};
    ParticleSystem particles_{world_};
    std::vector<Beam> beams_;
    Image glow_ = glowImage();
    double shaking_ = 0; // pixels
    double redness_ = 0;
};

} // namespace arena
