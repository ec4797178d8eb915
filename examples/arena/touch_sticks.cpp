#include "touch_sticks.hpp"

#include <algorithm>

namespace arena {
namespace {

constexpr double stickReach = 70;

} // namespace

void TouchSticks::apply(const World& world, net::Controls& controls) {
    for (const Touch& touch : world.touches) {
        std::optional<Stick>& landing = touch.screen.x < viewWidth / 2.0 ? left_ : right_;
        if (touch.pressed && !landing) landing = Stick{touch.id, touch.screen};
        for (std::optional<Stick>* held : {&left_, &right_}) {
            std::optional<Stick>& stick = *held;
            if (!stick || stick->finger != touch.id) continue;
            const Point offset = touch.screen - stick->origin;
            stick->lean = offset * (1 / std::max(trig::length(offset), stickReach));
            if (touch.released) stick.reset();
        }
    }
    if (world.touches.empty()) {
        if (pointer_ == world.mouse.screen) controls.aim = aim_;
        return;
    }

    pointer_ = world.mouse.screen;
    const Point move = left_ ? left_->lean : Point{};
    const bool firing = right_ && trig::length(right_->lean) > 0.3;
    if (const Point facing = firing ? right_->lean : move; facing != Point{}) aim_ = trig::atan2(facing.y, facing.x);
    controls = {.move = move, .aim = aim_, .buttons = firing ? fireButton : std::uint16_t{0}};
}

void TouchSticks::draw(Canvas& canvas) const {
    for (const std::optional<Stick>& stick : {left_, right_}) {
        if (!stick) continue;
        const Point knob = stick->origin + stick->lean * stickReach;
        canvas.strokeCircle(stick->origin.x, stick->origin.y, stickReach, "#ffffff40", 3);
        canvas.fillCircle(knob.x, knob.y, 32, "#ffffff40");
    }
}

} // namespace arena
