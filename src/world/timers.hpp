#pragma once

#include <limner/ref.hpp>
#include <limner/tween.hpp>

#include <functional>
#include <variant>
#include <vector>

namespace limner {

/// Absorbs rounding, so that a duration of a whole number of ticks ends on that tick.
inline constexpr double tickEpsilon = 1e-6;

/// Actions scheduled for later ticks. Timers that are due together run in the order in which they were set.
class Timers {
public:
    struct Owned {
        Ref<> owner;
        std::function<void(Component&)> action;
    };
    using Action = std::variant<std::function<void()>, Owned>;

    TimerId add(double ticks, bool repeats, Action action);
    void cancel(TimerId id);
    /// Counts a tick, and runs what is then due.
    void tick();
    /// Removes all timers, and returns whether there were any.
    bool clear();

private:
    struct Timer {
        TimerId id;
        double due;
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
    std::uint64_t lastId_ = 0;
    double now_ = 0;
};

} // namespace limner
