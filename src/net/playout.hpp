#pragma once

#include <array>
#include <optional>

namespace limner::net {

/// Plays a stream that arrives in fits and starts at a steady pace, on the sender's clock. It learns how stale the
/// newest sample gets, and stays that far behind. Times are in seconds.
class Playout {
public:
    /// `overshoot` is how far its user can guess past the newest sample. One that cannot is kept further behind.
    explicit Playout(double overshoot = 0) : overshoot_(overshoot) {}

    /// Lets time pass here, given the sender's time of the newest sample that has come.
    void advance(double seconds, double newest);
    /// A sample has come so long after the last advance(), until when `newest` was the newest. One who advances seldom
    /// says so, or it would not learn how near the samples come to missing it.
    void noteArrival(double since, double newest);
    /// The sender's time that is now played. It never goes back.
    double position() const { return position_.value_or(0); }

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
