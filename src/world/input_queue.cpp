#include "input_queue.hpp"

#include "cameras.hpp"
#include "world_state.hpp"

#include <limner/trig.hpp>
#include <limner/world.hpp>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// Applies a radial dead zone, since worn sticks rest off centre. The output still rises from 0 at its edge.
Point stick(double x, double y) {
    constexpr double deadZone = 0.2;
    const double length = trig::length({x, y});
    if (!(length > deadZone)) return {};
    return Point{x / length, y / length} * ((std::min(length, 1.0) - deadZone) / (1 - deadZone));
}

} // namespace

bool InputQueue::isFinite(const InputEvent& input) {
    if (const auto* e = std::get_if<event::MouseMove>(&input)) return std::isfinite(e->at.x + e->at.y);
    if (const auto* e = std::get_if<event::TouchChange>(&input)) return std::isfinite(e->at.x + e->at.y);
    if (const auto* e = std::get_if<event::Wheel>(&input)) return std::isfinite(e->notches);
    if (const auto* e = std::get_if<event::PadMove>(&input)) return std::isfinite(e->value);
    return true;
}

void InputQueue::post(const InputEvent& input) {
    const auto isMove = [](const InputEvent& e) { return std::holds_alternative<event::MouseMove>(e); };
    if (isMove(input) && !events_.empty() && isMove(events_.back()))
        events_.back() = input;
    else
        events_.push_back(input);
}

void InputQueue::deliver() {
    applyEvents();
    const auto before = std::move(beforePause_);
    hasResumed_ = before != nullptr;
    if (before) {
        repeatReleases(world_.keys, before->keys);
        repeatReleases(world_.mouse, before->mouse);
        for (int pad = 0; pad < maxGamepads; ++pad) repeatReleases(world_.gamepads[pad], before->gamepads[pad]);
        delivered_ = true;
    }
    callListeners();
}

void InputQueue::deliverInPause() {
    if (!beforePause_) beforePause_ = std::make_unique<Snapshot>(Snapshot{world_.keys, world_.mouse, world_.gamepads});
    applyEvents();
    callListeners();
}

void InputQueue::applyEvents() {
    if (delivered_) forgetLastTick();
    delivered_ = !events_.empty();
    auto next = events_.begin();
    while (next != events_.end() && std::visit([this](const auto& e) { return this->apply(e); }, *next)) ++next;
    events_.erase(events_.begin(), next);
    locatePointers();
    repeatPadButtons();
}

void InputQueue::callListeners() {
    std::erase_if(listeners_, [](const auto& listener) { return listener.expired(); });
    for (const auto& listener : listeners_) (*listener.lock())();
}

void InputQueue::reset() {
    events_.clear();
    beforePause_.reset();
    world_.keys = {};
    world_.mouse = {};
    world_.touches.clear();
    world_.gamepads = {};
    mouseFinger_.reset();
    axes_ = {};
}

void InputQueue::repeatPadButtons() {
    for (std::size_t pad = 0; pad < repeating_.size(); ++pad) {
        auto& repeating = repeating_[pad];
        if (!repeating) continue;
        auto& state = world_.gamepads[pad].at(repeating->first);
        if (!state.down)
            repeating.reset();
        else if (repeatsAfter(repeating->second++, world_.internals().tickRate))
            state.repeated = delivered_ = true;
    }
}

void InputQueue::forgetLastTick() {
    forgetEdges(world_.keys);
    forgetEdges(world_.mouse);
    for (Gamepad& pad : world_.gamepads) forgetEdges(pad);
    world_.keys.typed.clear();
    world_.mouse.wheel = 0;
    std::erase_if(world_.touches, [](const Touch& touch) { return touch.released; });
    for (Touch& touch : world_.touches) touch.pressed = false;
}

void InputQueue::locatePointers() {
    const auto locate = [&](auto& pointer) {
        const Point screen = pointer.screen;
        const Point at = world_.internals().stack.size() > 1 ? screen : pointerCamera(world_, screen).toWorld(screen);
        pointer.x = at.x;
        pointer.y = at.y;
    };
    Mouse& mouse = world_.mouse;
    locate(mouse);
    for (Touch& touch : world_.touches) locate(touch);
    mouse.down = mouse[MouseButton::Left] || mouse[MouseButton::Middle] || mouse[MouseButton::Right];
}

template <class Button>
bool InputQueue::change(Buttons<Button>& buttons, Button button, bool down) const {
    auto& state = buttons.at(button);
    if (down && !state.down) {
        if (state.pressed && !flooded()) return false;
        state.held = state.pressed = true;
    } else if (!down && state.down) {
        state.released = true;
        state.held = state.held && state.pressed;
    }
    state.repeated = state.repeated || down;
    state.down = down;
    return true;
}

template <class Button>
void InputQueue::releaseAll(Buttons<Button>& buttons) {
    for (auto& state : buttons.states_) {
        state.released = state.released || state.down;
        state.down = state.held = false;
    }
}

template <class Button>
void InputQueue::forgetEdges(Buttons<Button>& buttons) {
    for (auto& state : buttons.states_)
        state = {.down = state.down, .held = state.held && (state.down || !state.released)};
}

template <class Button>
void InputQueue::repeatReleases(Buttons<Button>& now, const Buttons<Button>& before) {
    for (std::size_t i = 0; i < now.states_.size(); ++i)
        if (before.states_[i].down && !now.states_[i].down) now.states_[i].released = true;
}

bool InputQueue::apply(const event::KeyChange& e) {
    return change(world_.keys, e.key, e.down);
}

bool InputQueue::apply(const event::Typed& e) {
    world_.keys.typed += e.byte;
    return true;
}

bool InputQueue::apply(const event::MouseMove& e) {
    // Defer the move, so that the game sees a click at the position where it happened.
    const Mouse& mouse = world_.mouse;
    const bool clicked =
        mouse.pressed(MouseButton::Left) || mouse.pressed(MouseButton::Middle) || mouse.pressed(MouseButton::Right);
    if (clicked && mouse.screen != e.at && !flooded()) return false;
    world_.mouse.screen = e.at;
    hasPointed_ = true;
    return true;
}

bool InputQueue::apply(const event::MouseChange& e) {
    return change(world_.mouse, e.button, e.down);
}

bool InputQueue::apply(const event::Wheel& e) {
    world_.mouse.wheel += e.notches;
    return true;
}

bool InputQueue::apply(const event::TouchChange& e) {
    std::vector<Touch>& touches = world_.touches;
    auto touch =
        std::find_if(touches.begin(), touches.end(), [&](const Touch& t) { return t.id == e.id && !t.released; });
    if (touch == touches.end()) {
        if (!e.down) return true;
        if (!mouseFinger_) {
            if (!change(world_.mouse, MouseButton::Left, true)) return false;
            mouseFinger_ = e.id;
        }
        touch = touches.insert(touch, {.id = e.id, .screen = {}, .primary = mouseFinger_ == e.id, .pressed = true});
    } else if (touch->pressed && touch->screen != e.at && !flooded()) {
        return false; // deferred, so that the game sees a tap where it landed
    }
    touch->screen = e.at;
    touch->released = !e.down;
    if (!touch->primary) return true;

    world_.mouse.screen = e.at;
    hasPointed_ = true;
    if (e.down) return true;
    mouseFinger_.reset();
    return change(world_.mouse, MouseButton::Left, false);
}

bool InputQueue::apply(const event::PadPlug& e) {
    if (!isPadIndex(e.pad)) return true;
    Gamepad& pad = world_.gamepads[e.pad];
    releaseAll(pad);
    axes_[e.pad] = {};
    pad.leftStick = pad.rightStick = {};
    pad.leftTrigger = pad.rightTrigger = 0;
    pad.connected = e.connected;
    return true;
}

bool InputQueue::apply(const event::PadChange& e) {
    if (!isPadIndex(e.pad)) return true;
    if (e.down) repeating_[e.pad] = {e.button, 0};
    return change(world_.gamepads[e.pad], e.button, e.down);
}

bool InputQueue::apply(const event::PadMove& e) {
    if (!isPadIndex(e.pad) || e.axis > PadAxis::RightTrigger) return true;
    const auto axis = [&](PadAxis which) -> double& { return axes_[e.pad][static_cast<std::size_t>(which)]; };
    axis(e.axis) = e.value;
    Gamepad& pad = world_.gamepads[e.pad];
    pad.leftStick = stick(axis(PadAxis::LeftX), axis(PadAxis::LeftY));
    pad.rightStick = stick(axis(PadAxis::RightX), axis(PadAxis::RightY));
    pad.leftTrigger = axis(PadAxis::LeftTrigger);
    pad.rightTrigger = axis(PadAxis::RightTrigger);
    return true;
}

bool InputQueue::apply(const event::FocusLost& /*e*/) {
    releaseAll(world_.keys);
    releaseAll(world_.mouse);
    for (Touch& touch : world_.touches) touch.released = true;
    mouseFinger_.reset();
    return true;
}

} // namespace limner
