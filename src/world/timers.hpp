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
    /// Drops them all, and says whether there were any.
    bool clear();

private:
    struct Timer {
        TimerId id;
        double due;
        double period;
        bool repeats;
        bool cancelled;
        bool spent; // and its action is gone
        Action action;
    };
    /// An action taken out to run. A repeating timer gets it back, even if it throws.
    struct Loan {
        Timers& lender;
        std::size_t index;
        Action action;
        ~Loan(); // NOLINT(bugprone-exception-escape): moving an Action cannot throw
    };

    std::vector<Timer> timers_; // by id
    std::uint64_t lastId_ = 0;
    double now_ = 0;
};

} // namespace limner
