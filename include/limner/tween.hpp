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

/// The share of the change made at `progress`, both from 0 to 1.
double ease(Ease curve, double progress);

struct TweenOptions {
    Ease ease = Ease::Out;
    /// Runs in the tick in which it arrives; not if the tween is replaced or its component ends first.
    std::function<void(Component&)> onDone{};
};

/// Names a timer, to cancel it by. That of a timer which has ended is harmless.
enum class TimerId : std::uint64_t { None };

} // namespace limner
