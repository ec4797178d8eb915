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

TimerId Timers::add(double ticks, bool repeats, Action action) {
    const auto id = static_cast<TimerId>(++lastId_);
    timers_.push_back({id, now_ + ticks, ticks, repeats, false, false, std::move(action)});
    return id;
}

void Timers::cancel(TimerId id) {
    const auto found = std::partition_point(timers_.begin(), timers_.end(), [&](const Timer& t) { return t.id < id; });
    if (found != timers_.end() && found->id == id) found->cancelled = true;
}

void Timers::tick() {
    ++now_;
    // Running an action may add timers, and so may destroying what it captured. Both happen outside the vector.
    for (std::size_t i = 0, count = timers_.size(); i < count; ++i) {
        Timer& timer = timers_[i];
        if (const auto* owned = std::get_if<Owned>(&timer.action); owned && !owned->owner) timer.cancelled = true;
        if (!timer.cancelled && timer.due > now_ + tickEpsilon) continue;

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
