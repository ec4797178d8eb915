#include "playout.hpp"

#include "protocol.hpp"

#include <algorithm>

namespace limner::net {
namespace {

constexpr double window = 2.5;
/// The longest delay beyond that of the promptest sample. A later sample counts as a stall, and not as jitter.
constexpr double longestWait = 0.15;
/// After a stall this long, the measured delays no longer apply.
constexpr double longestStall = 0.5;
/// The share of an error that is corrected in a second. An error of one tick changes the pace by a twentieth.
constexpr double catchUpRate = 3;
constexpr double longestGlide = 0.25;
/// Covers the odd sample that is a little later than any in the window.
constexpr double margin = 0.012;

} // namespace

void Playout::startOver(double lag) {
    ranges_.fill({lag, lag + 1.0 / snapshotRate});
    windowEnd_ = clock_ + window;
    starved_ = 0;
}

double Playout::learn(double seconds, double lag) {
    auto& [current, previous] = ranges_;
    if (clock_ >= windowEnd_) {
        previous = current;
        current = {lag, lag};
        windowEnd_ = clock_ + window;
    }
    current = {std::min(current.least, lag), std::max(current.most, lag)};
    const double longest = std::min(current.least, previous.least) + longestWait;
    starved_ = lag > longest ? starved_ + seconds : 0;
    return std::min(std::max(current.most, previous.most), longest);
}

void Playout::noteArrival(double since, double newest) {
    ranges_[0].most = std::max(ranges_[0].most, clock_ + since - newest - margin);
}

void Playout::advance(double seconds, double newest) {
    clock_ += seconds;
    if (!position_ || starved_ > longestStall) startOver(clock_ - newest);
    const double target = clock_ - learn(seconds, clock_ - newest) - std::max(margin - overshoot_, 0.0);
    const double before = position_.value_or(target - seconds);
    const double error = target - (before + seconds);
    const double next = error > longestGlide ? target : before + seconds + error * std::min(catchUpRate * seconds, 1.0);
    position_ = std::max(before, std::min(next, newest + overshoot_));
}

} // namespace limner::net
