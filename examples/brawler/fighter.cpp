#include "fighter.hpp"

#include <algorithm>

namespace brawler {
namespace {

constexpr move::PlatformerOptions legs{
    .speed = 2.8, .jumpHeight = 72, .minJumpHeight = 24, .maxFallSpeed = 9, .airJumps = 1};

// The ticks of a swing at which the mallet is fully raised, has landed, and is back at rest.
constexpr int raised = 6;
constexpr int landed = 12;
constexpr int rested = 26;

double malletAngle(int swung) {
    const auto between = [swung](int first, int last, double from, double to) {
        return from + (to - from) * ease(Ease::Out, 1.0 * (swung - first) / (last - first));
    };
    if (swung < raised) return between(0, raised, 0.4, -1.1);
    return swung < landed ? between(raised, landed, -1.1, 1.75) : between(landed, rested, 1.75, 0.4);
}

} // namespace

Fighter::Fighter(Display& display, const SpriteSheet& sheet, int number, const std::string& tag, Point start)
    : AnimatedSprite(sheet), seat(number), tag_(tag, {.font = "bold 9px Arial",
                                                      .color = teams[number].color,
                                                      .align = Align::Center,
                                                      .outline = "#17121f",
                                                      .outlineWidth = 1}),
      start_(start) {
    swung_ = rested;
    color = teams[number].color;
    gravity = pull;
    collisionLayers = fighterLayer;
    flipX = number % 2 == 1;
    setCenter(start);
    layer = tag_.layer = 1;

    mallet.setPivot(0.5, 0.85);
    mallet.attachTo(*this, {.angle = malletAngle(swung_), .slice = "hand"});
    tag_.attachTo(*this, {.offset = Point{0, -30}, .flips = false});
    display.add(mallet);
    display.add(tag_);
}

void Fighter::obey(const Intent& intent, SoundManager& sounds) {
    last = intent;
    shielded_ = std::max(shielded_ - 1, 0);
    swung_ = std::min(swung_ + 1, rested);
    if (stunned_ > 0) {
        --stunned_;
        move::decelerate(*this, onGround() ? 0.2 : 0.03, 0);
        return animate();
    }

    if (move::platformer(*this, intent.run, intent.jump, legs)) sounds.play("jump", {.at = center()});
    if (intent.drop) dropThrough();
    if (intent.run != 0 && swung_ >= landed) flipX = intent.run < 0;
    if (intent.swing && swung_ == rested) {
        swung_ = shielded_ = 0;
        alreadyHit_.clear();
        sounds.play("swing", {.at = center()});
    }
    animate();
}

void Fighter::animate() {
    mallet.attachTo(*this, {.angle = malletAngle(swung_), .slice = "hand"});
    alpha = shielded_ / 5 % 2 == 1 ? 0.4F : 1;
    if (stunned_ > 0)
        playAnimation("hurt");
    else if (onGround())
        playAnimation(speedX == 0 ? "idle" : "run");
    else
        playAnimation(gravitySpeed < 0 ? "jump" : "fall");
}

bool Fighter::claimHit(const Component& target) {
    const bool isStriking = swung_ > raised && swung_ <= landed;
    if (!isStriking || &target == this || std::count(alreadyHit_.begin(), alreadyHit_.end(), &target) > 0) return false;
    alreadyHit_.push_back(&target);
    return true;
}

void Fighter::takeBlow(double side) {
    damage += 12;
    speedX = side * (1 + damage / 26.0);
    gravitySpeed = -2.4 - damage / 40.0;
    stunned_ = 14 + damage / 4;
    swung_ = rested;
    flash();
}

void Fighter::melt() {
    if (--lives == 0) return destroy(); // which ends its mallet and its tag too
    damage = stunned_ = 0;
    shielded_ = 120;
    stopMove();
    move::teleport(*this, start_.x - width / 2, 24);
}

} // namespace brawler
