#include "fighter.hpp"

#include <algorithm>
#include <utility>

namespace arena {

Fighter::News Fighter::news() {
    const int health = valueOf(*this, Value::Health);
    const News news{.fired = shotCount(*this) > shots_,
                    .hurt = health < health_,
                    .fell = health == 0 && health_ > 0,
                    .rose = health > 0 && health_ == 0};
    shots_ = shotCount(*this);
    health_ = health;
    recoil_ = news.fired ? 5 : recoil_ * 0.75;
    flash_ = news.hurt ? 1 : std::max(flash_ - 0.12, 0.0);
    return news;
}

void Fighter::update(Canvas& canvas) {
    canvas.translate(center().x, center().y);
    canvas.alpha = connected ? 1 : 0.5;
    canvas.drawImage(glow_, squareAbout({4, 6}, 76), "#000000c0");

    canvas.save();
    canvas.blend = Blend::Add;
    if (connected) canvas.drawImage(glow_, squareAbout({}, 120), color.withAlpha(0.25));
    canvas.rotate(angle);
    canvas.blend = Blend::Normal;
    canvas.drawImage(armour_, squareAbout({-recoil_ / 2, 0}, 76), connected ? color : "#8a93a8");
    canvas.drawImage(gun_, squareAbout({-recoil_, 0}, 76));
    canvas.blend = Blend::Add;
    if (flash_ > 0) canvas.drawImage(armour_, squareAbout({}, 76), Color::white().withAlpha(flash_));
    canvas.restore();

    canvas.alpha = 1;
    drawTag(canvas);
}

void Fighter::drawTag(Canvas& canvas) {
    const std::string tag = connected ? name : name + " (dropped)";
    const TextStyle style{.font = "bold 18px Arial", .align = Align::Center, .baseline = Baseline::Bottom};
    canvas.drawText(tag, 1, -41, "black", style);
    canvas.drawText(tag, 0, -42, connected ? "white" : "#8a93a8", style);
    for (int i = 0; i < fullHealth; ++i)
        canvas.fillRect(9 * i - 4.5 * fullHealth + 1, -39, 7, 4, i < health_ ? color : "#ffffff28");
}

} // namespace arena
