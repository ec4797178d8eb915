#include "fighter.hpp"

#include <algorithm>

namespace brawler {
namespace {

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
    color = teams[number].color;
    embody(*this, number, start);
    layer = tag_.layer = 1;

    mallet.setPivot(0.5, 0.85);
    mallet.attachTo(*this, {.angle = malletAngle(rested), .slice = "hand"});
    tag_.attachTo(*this, {.offset = Point{0, -30}, .flips = false});
    display.add(mallet);
    display.add(tag_);
}

void Fighter::act(const Intent& intent, SoundManager& sounds) {
    last = intent;
    if (obey(*this, condition, intent)) sounds.play("jump", {.at = center()});
    if (condition.swung == 0) {
        alreadyHit_.clear();
        sounds.play("swing", {.at = center()});
    }
    animate();
}

void Fighter::animate() {
    constexpr std::array clips{"idle", "run", "jump", "fall", "hurt"}; // by Condition::Pose
    mallet.attachTo(*this, {.angle = malletAngle(condition.swung), .slice = "hand"});
    alpha = condition.shielded / 5 % 2 == 1 ? 0.4F : 1;
    playAnimation(clips.at(condition.pose));
}

bool Fighter::claimHit(const Component& target) {
    const bool isStriking = condition.swung > raised && condition.swung <= landed;
    if (!isStriking || &target == this || std::count(alreadyHit_.begin(), alreadyHit_.end(), &target) > 0) return false;
    alreadyHit_.push_back(&target);
    return true;
}

void Fighter::melt() {
    if (--condition.lives == 0) return destroy(); // which ends its mallet and its tag too
    dropIn(*this, condition, start_);
}

std::string Fighter::score() const {
    std::string text = condition.lives > 0 ? std::to_string(condition.damage) + "% " : "Out";
    for (int life = 0; life < condition.lives; ++life) text += "♥";
    return text;
}

} // namespace brawler
