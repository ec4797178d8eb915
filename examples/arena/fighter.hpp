#pragma once

#include "view.hpp"

#include <string>

namespace arena {

/// A player's body on screen. The client writes its fields. This class draws it, and detects shots and hits from them.
class Fighter : public Component {
public:
    struct News {
        bool fired, hurt, fell, rose;
    };

    std::string name;
    bool connected = true;

    Fighter() { layer = layers::fighters; }

    /// What has happened to it since the last call.
    News news();
    void update(Canvas& canvas) override;

private:
    void drawTag(Canvas& canvas);

    Image armour_ = Image("fighter.png").region(0, 0, 144, 144);
    Image gun_ = Image("fighter.png").region(144, 0, 144, 144);
    Image glow_ = glowImage();
    int shots_ = 0;
    int health_ = 0;
    double recoil_ = 0; // pixels
    double flash_ = 0;  // from 1 down to 0
};

} // namespace arena
