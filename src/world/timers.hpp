#pragma once

#include "time_scope.hpp"

#include <limner/ref.hpp>
#include <limner/tween.hpp>

#include <functional>
#include <variant>
#include <vector>

namespace limner {

/// Actions scheduled for later ticks. Timers that are due together run in the order in which they were set.
class Timers {
public:
    struct Owned {
        Ref<> owner;
        std::function<void(Component&)> action;
    };
    using Action = std::variant<std::function<void()>, Owned>;

    /// `id` must be higher than any before it.
    TimerId add(TimerId id, double ticks, bool repeats, const TimeScope& scope, Action action);
    void cancel(TimerId id);
    void cancelScene(int scene);
    /// Counts a tick for the timers whose turn it is, and runs those that are then due.
    void tick(const Turn& turn);
    /// Removes all timers, and returns whether there were any.
    bool clear();

private:
    struct Timer {
        TimerId id;
        double due;
        double now; // the ticks that have passed for it
        TimeScope scope;
        double period;
        bool repeats;
        bool cancelled;
        bool finished; // and its action has been released
        Action action;
    };
    /// Holds an action while it runs. The destructor gives it back to a repeating timer, even if the action throws.
    struct RunningAction {
        Timers& timers;
        std::size_t index;
        Action action;
        ~RunningAction(); // NOLINT(bugprone-exception-escape): moving an Action cannot throw
    };

    std::vector<Timer> timers_; // sorted by id
    bool hasRealTime_ = false;
};

} // namespace limner
