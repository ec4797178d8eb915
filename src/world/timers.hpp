#pragma once

#include <limner/ref.hpp>
#include <limner/tween.hpp>

#include <functional>
#include <variant>
#include <vector>

namespace limner {

/// Lets a length that is a whole number of ticks but for rounding end on that tick.
inline constexpr double tickSlack = 1e-6;

/// Actions that wait for a tick. Those due together run in the order set.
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

private:
    struct Timer {
        TimerId id;
        double due;
        double period;
        bool repeats;
        bool ended;
        Action action;
    };

    std::vector<Timer> timers_; // by id
    std::uint64_t lastId_ = 0;
    double now_ = 0;
};

} // namespace limner
