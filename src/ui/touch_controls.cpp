#include "action_set.hpp"
#include "gui.hpp"

#include <limner/trig.hpp>

#include <algorithm>

namespace limner::ui {
namespace {

/// See-through, and clear over both a dark game and a light one.
void drawDisc(Skin& skin, Point center, double radius, double emphasis) {
    const Theme& theme = skin.theme();
    skin.canvas().fillCircle(center.x, center.y, radius,
                             theme.panel.withAlpha(0.35).mix(theme.text.withAlpha(0.4), emphasis));
    skin.canvas().strokeCircle(center.x, center.y, radius - 1, theme.text.withAlpha(0.4), 2);
}

bool isOver(const Gesture& gesture) {
    return gesture.phase == Gesture::Phase::Release || gesture.phase == Gesture::Phase::Cancel;
}

} // namespace

TouchStick::~TouchStick() {
    if (tilt_ != Point{}) TouchStick::follow({Gesture::Phase::Cancel, {}});
}

Point TouchStick::measure(Skin& /*skin*/, double /*room*/) {
    return {124, 124};
}

/// A thumb lands without looking, so it may be well outside.
bool TouchStick::reaches(Point point) const {
    return trig::length(point - bounds().center()) < bounds().width;
}

void TouchStick::draw(Skin& skin) {
    const double radius = bounds().width / 2;
    drawDisc(skin, bounds().center(), radius, 0);
    drawDisc(skin, bounds().center() + tilt_ * (radius * 0.55), radius * 0.45, gui()->isPressed(*this) ? 1 : 0.5);
}

void TouchStick::follow(const Gesture& gesture) {
    constexpr double deadZone = 0.2;
    const Point offset = (gesture.at - bounds().center()) * (3 / bounds().width); // a short push is a full one
    const double length = trig::length(offset);
    tilt_ = isOver(gesture) || !(length > deadZone) ? Point{} : offset * (1 / std::max(length, 1.0));
    for (const auto& [action, strength] :
         {std::pair(&left, -tilt_.x), {&right, tilt_.x}, {&up, -tilt_.y}, {&down, tilt_.y}})
        if (actions_->has(*action)) actions_->hold(*action, strength);
}

TouchButton::~TouchButton() {
    if (gui() && gui()->isPressed(*this)) actions_->hold(action_, 0);
}

Point TouchButton::measure(Skin& skin, double /*room*/) {
    return Point{1, 1} * std::max(skin.widthOf(text) + 20, 84.0);
}

void TouchButton::draw(Skin& skin) {
    drawDisc(skin, bounds().center(), std::min(bounds().width, bounds().height) / 2, gui()->isPressed(*this) ? 1 : 0);
    skin.drawLabel(text, bounds(), Align::Center, skin.theme().text);
}

void TouchButton::follow(const Gesture& gesture) {
    actions_->hold(action_, isOver(gesture) ? 0 : 1);
}

TouchControls::TouchControls(World& world, Actions& actions, const std::vector<std::string>& buttons)
    : Panel(world, {.anchor = Anchor::Bottom, .horizontal = true, .touchOnly = true}) {
    grow = true;
    placing = Placing::End;
    const ActionSet& set = *actions.internals();
    if (set.has("left") || set.has("right") || set.has("up") || set.has("down")) touchStick(actions);
    spacer();
    // The first is the most used, and so lies under the thumb.
    for (auto action = buttons.rbegin(); action != buttons.rend(); ++action) touchButton(actions, *action);
}

} // namespace limner::ui
