#include "timers.hpp"

#include <algorithm>
#include <utility>

namespace limner {

namespace {

void run(const Timers::Action& action) {
    if (const auto* owned = std::get_if<Timers::Owned>(&action)) {
        owned->action(*owned->owner);
    } else if (const auto& plain = std::get<0>(action)) {
        plain();
    }
}

} // namespace

TimerId Timers::add(TimerId id, double ticks, bool repeats, const TimeScope& scope, Action action) {
    hasRealTime_ = hasRealTime_ || scope.realTime;
    timers_.push_back({id, ticks, 0, scope, ticks, repeats, false, false, std::move(action)});
    return id;
}

void Timers::cancel(TimerId id) {
    const auto found = std::partition_point(timers_.begin(), timers_.end(), [&](const Timer& t) { return t.id < id; });
    if (found != timers_.end() && found->id == id) found->cancelled = true;
}

void Timers::cancelScene(int scene) {
    for (Timer& timer : timers_) timer.cancelled = timer.cancelled || timer.scope.scene == scene;
}

void Timers::tick(const Turn& turn) {
    if (!turn.scene && !hasRealTime_) return;
    // Running an action may add timers, and so may destroying what it captured. Both happen outside the vector.
    for (std::size_t i = 0, count = timers_.size(); i < count; ++i) {
        Timer& timer = timers_[i];
        const auto* owned = std::get_if<Owned>(&timer.action);
        if (owned && !owned->owner) timer.cancelled = true;
        if (!timer.cancelled && !turn.counts(timer.scope, owned ? owned->owner.get() : nullptr)) continue;
        if (!timer.cancelled && timer.due > ++timer.now + tickEpsilon) continue;

        const bool runs = !timer.cancelled;
        timer.due += timer.period;
        timer.finished = timer.cancelled || !timer.repeats;
        timer.cancelled = timer.finished;
        RunningAction running{*this, i, std::exchange(timer.action, {})};
        if (runs) run(running.action);
    }
    std::erase_if(timers_, [](const Timer& timer) { return timer.finished; });
}

bool Timers::clear() {
    return !std::exchange(timers_, {}).empty();
}

Timers::RunningAction::~RunningAction() {
    if (Timer& timer = timers.timers_[index]; !timer.finished) timer.action = std::move(action);
}

} // namespace limner
