#pragma once

#include <cstdint>
#include <functional>

namespace limner {

class Component;

/// How a tween spreads its change over its time. In, Out and InOut are cubic.
enum class Ease : std::uint8_t {
    Linear,
    In,
    Out,
    InOut,
    OutBack, ///< Overshoots a little and comes back.
};

/// The fraction of the change that is made at `progress`. Both run from 0 to 1.
double ease(Ease curve, double progress);

struct TweenOptions {
    Ease ease = Ease::Out;
    /// Called in the tick in which the tween ends, unless it was replaced or its component was destroyed.
    std::function<void(Component&)> onDone{};
};

/// Identifies a timer, for cancel(). Cancelling a timer that has ended does nothing.
enum class TimerId : std::uint64_t { None };

} // namespace limner
