#include "timers.hpp"

#include <algorithm>
#include <utility>

namespace limner {

TimerId Timers::add(double ticks, bool repeats, Action action) {
    const auto id = static_cast<TimerId>(++lastId_);
    timers_.push_back({id, now_ + ticks, ticks, repeats, false, std::move(action)});
    return id;
}

void Timers::cancel(TimerId id) {
    const auto found = std::partition_point(timers_.begin(), timers_.end(), [&](const Timer& t) { return t.id < id; });
    if (found != timers_.end() && found->id == id) found->ended = true;
}

void Timers::tick() {
    ++now_;
    // An action may add timers, so none is held by reference across the call.
    for (std::size_t i = 0, count = timers_.size(); i < count; ++i) {
        Timer& timer = timers_[i];
        if (const auto* owned = std::get_if<Owned>(&timer.action); owned && !owned->owner) timer.ended = true;
        if (timer.ended || timer.due > now_ + tickSlack) continue;

        timer.due += timer.period;
        timer.ended = !timer.repeats;
        Action action = std::exchange(timer.action, {});
        if (auto* owned = std::get_if<Owned>(&action)) {
            if (owned->action) owned->action(*owned->owner);
        } else if (const auto& plain = std::get<0>(action)) {
            plain();
        }
        timers_[i].action = std::move(action);
    }
    std::erase_if(timers_, [](const Timer& timer) { return timer.ended; });
}

} // namespace limner
