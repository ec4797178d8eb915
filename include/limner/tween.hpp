#pragma once

#include <cstdint>
#include <functional>

namespace limner {

class Component;

// clang-format off
/// How a tween spreads its change over its time. An In starts gently, and an Out ends gently. In, Out and InOut alone
/// are cubic. Back overshoots a little, Elastic springs, and Bounce is a dropped ball.
enum class Ease : std::uint8_t {
    Linear, In, Out, InOut, OutBack, InBack, InOutBack, InSine, OutSine, InOutSine, InQuad, OutQuad, InOutQuad,
    InExpo, OutExpo, InOutExpo, InElastic, OutElastic, InOutElastic, InBounce, OutBounce, InOutBounce,
};
// clang-format on

/// The fraction of the change that is made at `progress`. Both run from 0 to 1.
double ease(Ease curve, double progress);

/// Identifies a timer or a tween, for cancel(). Cancelling one that has ended does nothing.
enum class TimerId : std::uint64_t { None };

struct TweenOptions {
    Ease ease = Ease::Out;
    /// Called in the tick in which the tween ends, unless it was replaced or its component was destroyed.
    std::function<void(Component&)> onDone{};
    double delay = 0;  ///< Milliseconds before it starts, from the value that the field has then.
    int repeat = 0;    ///< How many more times it plays. -1 is for ever.
    bool yoyo = false; ///< Whether it comes back each time, which takes as long again.
    /// Another tween, which this one follows. If that one is cancelled or replaced, so is this.
    TimerId after = TimerId::None;
    bool realTime = false; ///< Whether it ignores pause, slow motion and hit-stop.
};

struct TimerOptions {
    bool realTime = false; ///< Whether it ignores pause, slow motion and hit-stop.
};

} // namespace limner
