#pragma once

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace limner {

/// Keeps the loop to the screen's rate by sleeping, wherever vsync does not do so, and counts its frames.
class FramePacer {
public:
    /// Sleeps until the next frame is due at that rate, and returns the seconds since the last one began.
    double wait(double hertz) {
        const auto period = std::chrono::duration_cast<Clock::duration>(Seconds(1 / hertz));
        // From the last deadline, so that oversleeping does not add up; but a late frame is not made up for.
        due_ = std::max(due_ + period, Clock::now() - period / 4);
        std::this_thread::sleep_until(due_);
        const Clock::time_point now = Clock::now();
        return Seconds(now - std::exchange(began_, now)).count();
    }

    /// Counts a frame that came so many seconds after the last.
    void countFrame(double seconds) {
        ++frames_;
        countedSeconds_ += seconds;
        if (countedSeconds_ >= 1) fps_ = std::exchange(frames_, 0) / std::exchange(countedSeconds_, 0);
    }
    void countFrame() {
        const Clock::time_point now = Clock::now();
        countFrame(Seconds(now - std::exchange(counted_, now)).count());
    }

    double fps() const { return fps_; }

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    Clock::time_point began_ = Clock::now();
    Clock::time_point due_ = began_;
    Clock::time_point counted_ = began_;
    double countedSeconds_ = 0;
    int frames_ = 0;
    double fps_ = 0;
};

} // namespace limner
