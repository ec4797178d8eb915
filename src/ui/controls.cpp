// The widgets that a player presses or sets.

#include "action_set.hpp"
#include "gui.hpp"
#include "saturated.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <cmath>

namespace limner::ui {
namespace {

constexpr double inset = Skin::inset;

/// -1 for Left, 1 for Right, and otherwise 0.
int sideways(Command command) {
    return (command == Command::Right ? 1 : 0) - (command == Command::Left ? 1 : 0);
}

/// A box of that size at the right of a control.
Rect atRight(const Rect& control, double width, double height) {
    return {control.right() - inset - width, control.center().y - height / 2, width, height};
}

} // namespace

Point Button::measure(Skin& skin, double /*room*/) {
    return {std::max(skin.widthOf(text) + 2 * inset, skin.theme().controlHeight), skin.theme().controlHeight};
}

void Button::draw(Skin& skin) {
    skin.drawFace(*this);
    skin.drawLabel(text, bounds(), Align::Center, skin.inkOf(*this));
}

bool Button::obey(Command command) {
    if (command == Command::Accept) gui()->notify(gui()->theme.onAccept, onPress);
    return command == Command::Accept;
}

Point Toggle::measure(Skin& skin, double /*room*/) {
    return skin.rowSize(text, 48);
}

void Toggle::tick() {
    const double step = gui()->world().deltaTime() / 0.1;
    knob_ = std::clamp(knob_.value_or(value ? 1 : 0) + (value ? step : -step), 0.0, 1.0);
}

void Toggle::draw(Skin& skin) {
    skin.drawRow(*this, text);
    const double on = knob_.value_or(value ? 1 : 0);
    const Rect track = atRight(bounds(), 48, 26);
    const double radius = skin.theme().radius * 1.3;
    skin.fillRound(track, radius, skin.groove().mix(skin.theme().accent, on));
    skin.fillRound({track.x + 3 + 22 * on, track.y + 3, 20, 20}, radius,
                   skin.theme().text.mix(skin.theme().control, on));
}

bool Toggle::obey(Command command) {
    if (command != Command::Accept) return false;
    value = !value;
    gui()->notify(gui()->theme.onAccept, onChange, value);
    return true;
}

Point Slider::measure(Skin& skin, double /*room*/) {
    return skin.rowSize(text, 180);
}

Rect Slider::track() const {
    constexpr double knob = 8; // room for it at either end
    const double length = text.empty() ? bounds().width - 2 * inset : std::min(bounds().width / 2, 240.0);
    return shrunk(atRight(bounds(), length, 8), knob, 0);
}

double Slider::stepCount() const {
    const double count = step > 0 ? limited(std::abs(max - min) / step, 1, 1e9) : 20;
    return std::abs(count - std::round(count)) < 1e-6 ? std::round(count) : count;
}

double Slider::share() const {
    return limited((value - min) / (max - min), 0, 1);
}

void Slider::slideTo(double steps) {
    const double count = stepCount();
    const double whole = limited(std::round(steps), 0, std::floor(count));
    // Dividing is the more exact: it gives 0.3 for three steps of 0.1.
    const double next =
        min + (count == std::floor(count) ? (max - min) * whole / count : std::copysign(whole * step, max - min));
    if (!std::isfinite(next) || std::exchange(value, next) == next) return;
    gui()->notify(gui()->theme.onMove, onChange, value);
}

void Slider::draw(Skin& skin) {
    skin.drawRow(*this, text);
    const Rect line = track();
    const double filled = line.width * share();
    skin.fillRound(line, skin.theme().radius, skin.groove());
    skin.fillRound({line.x, line.y, filled, line.height}, skin.theme().radius, skin.theme().accent);
    skin.fillRound({line.x + filled - 10, line.center().y - 10, 20, 20}, skin.theme().radius, skin.theme().text);
}

bool Slider::obey(Command command) {
    if (sideways(command) != 0) slideTo(share() * stepCount() + sideways(command));
    return sideways(command) != 0;
}

// A press alone moves nothing, since it may yet turn out to scroll a list.
void Slider::follow(const Gesture& gesture) {
    if (gesture.phase == Gesture::Phase::Press) isGrabbed_ = gesture.at.x > track().x - 20;
    const bool moves = gesture.phase == Gesture::Phase::Drag || gesture.phase == Gesture::Phase::Release;
    if (isGrabbed_ && moves) slideTo((gesture.at.x - track().x) / track().width * stepCount());
}

Point Choice::measure(Skin& skin, double /*room*/) {
    optionWidth_ = 0;
    for (const std::string& option : options) optionWidth_ = std::max(optionWidth_, skin.widthOf(option));
    optionWidth_ += 56; // for the arrows
    return skin.rowSize(text, optionWidth_);
}

void Choice::draw(Skin& skin) {
    skin.drawRow(*this, text);
    const Rect box = atRight(bounds(), optionWidth_, bounds().height);
    skin.drawArrow({box.x + 6, box.center().y}, {-1, 0}, skin.inkOf(*this));
    skin.drawArrow({box.right() - 6, box.center().y}, {1, 0}, skin.inkOf(*this));
    if (value >= 0 && static_cast<std::size_t>(value) < options.size())
        skin.drawLabel(options[value], box, Align::Center, skin.inkOf(*this));
}

bool Choice::obey(Command command) {
    const int step = command == Command::Accept ? 1 : sideways(command);
    const auto count = static_cast<int>(options.size());
    if (step == 0 || count == 0) return false;
    value = (std::clamp(value, 0, count - 1) + count + step) % count;
    gui()->notify(gui()->theme.onMove, onChange, value);
    return true;
}

void Choice::follow(const Gesture& gesture) {
    if (gesture.phase != Gesture::Phase::Release || !reaches(gesture.at)) return;
    const bool onLeftArrow = std::abs(gesture.at.x - atRight(bounds(), optionWidth_, 0).x) < 30;
    obey(onLeftArrow ? Command::Left : Command::Right);
}

Point Binding::measure(Skin& skin, double /*room*/) {
    return skin.rowSize(text, 170);
}

void Binding::draw(Skin& skin) {
    skin.drawRow(*this, text);
    const Device device = gui()->world().device() == Device::Gamepad ? Device::Gamepad : Device::Keyboard;
    if (gui()->captor() == this)
        return skin.drawLabel(device == Device::Gamepad ? "Press a button" : "Press a key", shrunk(bounds(), inset, 0),
                              Align::Right, skin.theme().accent);
    const std::string_view label = actions_->label(action_, device);
    const Rect cap = atRight(bounds(), std::max(skin.widthOf(label) + 20, 36.0), bounds().height - 14);
    skin.fillRound(cap, skin.theme().radius * 0.6, skin.groove());
    skin.drawLabel(label, cap, Align::Center, skin.inkOf(*this));
}

void Binding::tick() {
    if (gui()->captor() == this && --ticksLeft_ <= 0) gui()->capture(nullptr);
}

bool Binding::obey(Command command) {
    if (command != Command::Accept) return false;
    constexpr int secondsToWait = 5;
    ticksLeft_ = secondsToWait * gui()->world().internals().tickRate;
    gui()->capture(this);
    gui()->later(gui()->theme.onAccept);
    return true;
}

bool Binding::intercept(const InputEvent& input) {
    const std::optional<Control> control = Control::pressedBy(input, gui()->world());
    if (!control || gui()->isRepeat()) return true;
    gui()->capture(nullptr);
    // These two open the pause menu, and so could never reach an action.
    if (control == Control::named("escape") || control == Control::named("pad.start")) return true;
    actions_->rebind(action_, *control);
    gui()->later(gui()->theme.onAccept);
    return true;
}

} // namespace limner::ui
