#pragma once

#include "log.hpp"
#include "resources.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {

/// Times a thread's pieces of work, so that each can be charged to an address.
class WorkClock {
public:
    /// As of the last lap.
    double now() const { return now_; }

    /// The seconds of work since the last lap. The wall clock is far cheaper to read than the thread's own, which is
    /// asked only after a long lap: nobody should pay for time that the system gave to another process.
    double lap() {
        constexpr double longLap = 0.001;
        const double before = std::exchange(now_, serverTime());
        double seconds = now_ - before;
        if (seconds > longLap) seconds = std::clamp(os::threadCpuTime() - threadStart_ - counted_, longLap, seconds);
        counted_ += seconds;
        return seconds;
    }

private:
    double threadStart_ = os::threadCpuTime();
    double now_ = serverTime();
    double counted_ = 0;
};

} // namespace limner::net
