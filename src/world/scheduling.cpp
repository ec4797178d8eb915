// The members of World that start and stop timers and tweens.

#include "world_state.hpp"

#include <limner/report.hpp>

#include <utility>

namespace limner {

Tweens::Timing WorldState::nextTiming(double ms, const TweenOptions& options, Component* owner) {
    return {nextTimerId(), ticksIn(ms), ticksIn(options.delay), stack.scopeFor(owner, options.realTime)};
}

TimerId World::after(double ms, std::function<void()> action, const TimerOptions& options) {
    WorldState& state = *state_;
    return state.timers.add(state.nextTimerId(), state.ticksIn(ms), false,
                            state.stack.scopeFor(nullptr, options.realTime), std::move(action));
}

TimerId World::every(double ms, std::function<void()> action, const TimerOptions& options) {
    WorldState& state = *state_;
    return state.timers.add(state.nextTimerId(), state.ticksIn(ms), true,
                            state.stack.scopeFor(nullptr, options.realTime), std::move(action));
}

TimerId World::addTimer(Component& owner, double ms, bool repeats, std::function<void(Component&)> action,
                        const TimerOptions& options) {
    WorldState& state = *state_;
    return state.timers.add(state.nextTimerId(), state.ticksIn(ms), repeats,
                            state.stack.scopeFor(&owner, options.realTime), Timers::Owned{owner, std::move(action)});
}

void World::cancel(TimerId timer) {
    state_->timers.cancel(timer);
    state_->tweens.cancel(timer);
}

template <class Field, class Value>
TimerId World::addTween(Component& component, Field ComponentFields::* field, bool subclassField, double ms, Value to,
                        TweenOptions options) {
    const Tweens::Timing timing = state_->nextTiming(ms, options, &component);
    state_->tweens.start(component, field, subclassField ? &typeid(component) : nullptr, to, timing,
                         std::move(options));
    return timing.id;
}

template TimerId World::addTween(Component&, double ComponentFields::*, bool, double, double, TweenOptions);
template TimerId World::addTween(Component&, float ComponentFields::*, bool, double, double, TweenOptions);
template TimerId World::addTween(Component&, Color ComponentFields::*, bool, double, Color, TweenOptions);

TimerId World::tweenValue(double from, double to, double ms, std::function<void(double)> set,
                          const TweenOptions& options) {
    if (options.onDone) report("tweenValue() has no component to give to onDone. Pass its result to whenDone()");
    const Tweens::Timing timing = state_->nextTiming(ms, options, nullptr);
    const auto setBetween = [from, to, set = std::move(set)](double fraction) {
        if (set) set(Tweens::between(from, to, fraction));
    };
    state_->tweens.start(setBetween, nullptr, timing, options);
    return timing.id;
}

bool World::whenDone(TimerId tween, std::function<void()> action) {
    return state_->tweens.whenDone(tween, std::move(action));
}

void World::cancelTweens(Component& component) {
    Tweens::cancelAll(component);
}

} // namespace limner
