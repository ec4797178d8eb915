#include "action_set.hpp"

#include "display_parts.hpp"
#include "names.hpp"
#include "saturated.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

/// The strength at which an action begins, and the lesser one at which it ends, so that a shaky thumb presses once.
constexpr double pressPoint = 0.5;
constexpr double releasePoint = 0.4;

auto isOn(Device device) {
    return [device](const Control& control) { return control.device() == device; };
}

} // namespace

ActionSet::ActionSet(Display& display, ActionOptions options)
    : world_(display.internals().self), options_(std::move(options)),
      listener_(std::make_shared<std::function<void()>>([this] { update(); })) {
    if (options_.pad && !isPadIndex(*options_.pad)) {
        report("an Actions was given the pad " + std::to_string(*options_.pad) + "; expected 0 to 3. Using any");
        options_.pad.reset();
    }
    display.internals().input.listen(listener_);
    display.internals().requests.readsPlaces = true;
}

ActionSet::Action* ActionSet::find(std::string_view name) {
    for (auto& [known, action] : actions_)
        if (known == name) return &action;
    report("there is no action named " + inQuotes(name) + ": " +
           (actions_.empty() ? "call bind() first" : "expected " + listOfNames(actions_)));
    return nullptr;
}

bool ActionSet::has(std::string_view name) const {
    return std::any_of(actions_.begin(), actions_.end(), [name](const auto& each) { return each.first == name; });
}

const ActionSet::Action& ActionSet::at(std::string_view name) {
    static const Action none;
    const Action* action = find(name);
    return action ? *action : none;
}

void ActionSet::bind(std::string_view name, std::vector<Control> usual) {
    if (!display()) return;
    const auto known =
        std::find_if(actions_.begin(), actions_.end(), [&](const auto& each) { return each.first == name; });
    Action& action = known != actions_.end() ? known->second : actions_.emplace_back(name, Action()).second;
    action.usual = std::move(usual);
    load(name, action);
    action.held = read(action).strength >= pressPoint; // so a key that is down already is no new press
}

void ActionSet::hold(std::string_view name, double strength) {
    Action* action = find(name);
    if (!action) return;
    action->pressedByHand = action->pressedByHand || (strength >= pressPoint && action->heldByHand == 0);
    action->heldByHand = limited(strength, 0, 1);
}

Control::Reading ActionSet::read(const Action& action) {
    const World& world = *display();
    Control::Reading all{std::max(action.heldByHand, action.pressedByHand ? pressPoint : 0), action.pressedByHand};
    for (const Control& control : action.controls) {
        const bool isOnPad = control.device() == Device::Gamepad;
        const int last = isOnPad ? options_.pad.value_or(maxGamepads - 1) : 0;
        for (int pad = isOnPad ? options_.pad.value_or(0) : 0; pad <= last; ++pad) {
            const Control::Reading own = control.read(world, world.gamepads[pad]);
            all = {std::max(all.strength, own.strength), all.pressed || own.pressed};
            if (own.strength >= pressPoint) usesPad_ = isOnPad;
            if (own.strength >= pressPoint && isOnPad) lastPad_ = pad;
        }
    }
    return all;
}

void ActionSet::update() {
    const bool inSandbox = display()->parts().loop.saves.inSandbox();
    const bool savesChanged = std::exchange(inSandbox_, inSandbox) != inSandbox;
    const bool inPause = display()->internals().input.isInPause();
    for (auto& [name, action] : actions_) {
        if (savesChanged) load(name, action);
        const Control::Reading now = read(action);
        const bool wasHeld = std::exchange(action.held, now.strength >= (action.held ? releasePoint : pressPoint));
        action.strength = now.strength;
        action.pressed = now.pressed || (action.held && !wasHeld);
        action.released = (wasHeld || (!inPause && action.heldBeforePause)) && !action.held;
        if (!inPause) action.heldBeforePause = action.held;
        action.ticksHeld = action.held && !action.pressed ? action.ticksHeld + 1 : 0;
        action.repeated = action.pressed || repeatsAfter(action.ticksHeld, display()->internals().tickRate);
        action.pressedByHand = false;
    }
}

void ActionSet::rebind(std::string_view name, Control control) {
    Action* action = find(name);
    if (!action || !display()) return;
    const auto sameDevice = isOn(control.device());
    const auto old = std::find_if(action->controls.begin(), action->controls.end(), sameDevice);
    for (auto& [otherName, other] : actions_) {
        if (&other == action || std::erase(other.controls, control) == 0) continue;
        const bool hasNone = std::none_of(other.controls.begin(), other.controls.end(), sameDevice);
        // They swap. With nothing to give in return they share, or the other could not be played at all.
        if (hasNone) other.controls.push_back(old != action->controls.end() ? *old : control);
        store(otherName, other);
    }
    std::erase_if(action->controls, sameDevice);
    action->controls.push_back(control);
    store(name, *action);
}

void ActionSet::reset() {
    for (auto& [name, action] : actions_) {
        action.controls = action.usual;
        if (display()) display()->save.remove(keyFor(name));
    }
}

std::string_view ActionSet::label(std::string_view name, Device device) {
    const std::vector<Control>& controls = at(name).controls;
    const auto first = std::find_if(controls.begin(), controls.end(), isOn(device));
    return first == controls.end() || !display() ? std::string_view() : first->label(*display());
}

void ActionSet::rumble(double strength, double ms) const {
    if (display() && usesPad_) display()->rumble(lastPad_, strength, ms);
}

std::string ActionSet::keyFor(std::string_view name) const {
    return "limner.controls." + (options_.player.empty() ? "" : options_.player + ".") + std::string(name);
}

void ActionSet::load(std::string_view name, Action& action) const {
    action.controls = action.usual;
    const SaveData& save = display()->save;
    if (!save.has(keyFor(name))) return;
    const std::string text = save.text(keyFor(name));
    std::vector<Control> saved;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view word = takeUntil(rest, " ");
        const std::optional<Control> control = Control::named(word);
        if (!control)
            return report("the saved binding of " + inQuotes(name) + " is damaged: there is no control named " +
                          inQuotes(word) + ". Using the usual controls");
        if (std::count(saved.begin(), saved.end(), *control) == 0) saved.push_back(*control);
    }
    action.controls = std::move(saved);
}

void ActionSet::store(std::string_view name, const Action& action) const {
    std::string text;
    for (const Control& control : action.controls) text += (text.empty() ? "" : " ") + control.name();
    display()->save.set(keyFor(name), text);
}

} // namespace limner
