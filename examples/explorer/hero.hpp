#pragma once

#include <limner/limner.hpp>

#include <string>

namespace explorer {

/// The player's actions: the four directions, and "sword".
struct Controls : limner::Actions {
    explicit Controls(limner::Display& display);
};

/// Its box is only its feet: the sheet's "hitbox" slice.
class Hero : public limner::AnimatedSprite {
public:
    static constexpr int maxHealth = 5;

    explicit Hero(const limner::SpriteSheet& frames);

    void steer(const Controls& controls);
    /// Stops it, in the pose that the clip gives.
    void halt(std::string_view clip);
    /// Takes a heart and knocks it back. False if it is still shielded after the last blow.
    bool hurt(const Component& attacker);

    bool swinging() const { return currentAnim().starts_with("attack") && isPlaying(); }
    /// What a swing reaches.
    limner::Rect reach() const;

    int health = maxHealth;

private:
    void face(limner::Point way);

    limner::Point facing_{0, 1};
    std::string facingName_ = "down";
    limner::Point knock_;
    int shielded_ = 0; // ticks
};

/// The unit vector from the middle of one to the middle of the other.
limner::Point directionTo(const limner::Component& from, const limner::Component& to);

} // namespace explorer
