#pragma once

#include <algorithm>
#include <array>
#include <optional>

namespace limner::net {

/// The clock of a jitter buffer. It plays samples that arrive unevenly at a steady pace, on the sender's clock. It
/// measures how stale the newest sample gets, and stays that far behind. Times are in seconds.
class Playout {
public:
    /// `overshoot` is how far the caller can extrapolate past the newest sample. With less, the delay is longer.
    explicit Playout(double overshoot = 0) : overshoot_(overshoot) {}

    /// Advances the local clock. `newest` is the sender's time of the newest sample received.
    void advance(double seconds, double newest);
    /// Records that a sample arrived `since` seconds after the last advance(), replacing `newest`. A caller that
    /// advances seldom needs this, to measure how nearly samples miss an advance.
    void noteArrival(double since, double newest);
    /// The sender's time that is now played. It never goes back.
    double position() const { return position_.value_or(0); }
    /// The sender's time of a sample that would arrive now, if it came as promptly as any has lately.
    double arrivingTime() const { return clock_ - std::min(ranges_[0].least, ranges_[1].least); }

private:
    /// The range of the lag, which is this clock less the newest sample's time.
    struct Range {
        double least = 0;
        double most = 0;
    };

    void startOver(double lag);
    double learn(double seconds, double lag);

    double overshoot_;
    double clock_ = 0;
    std::optional<double> position_;
    std::array<Range, 2> ranges_; // of the window in progress, and of the one before
    double windowEnd_ = 0;
    double starved_ = 0;
};

} // namespace limner::net
