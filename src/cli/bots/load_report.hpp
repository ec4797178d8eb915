#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace limner::bots {

/// Any number of times, in fixed memory: to a tenth of a millisecond, up to ten seconds.
class LatencyHistogram {
public:
    void add(double seconds);

    std::uint64_t count() const { return count_; }
    /// The milliseconds that `share` of them are within.
    double percentile(double share) const;

private:
    std::vector<std::uint64_t> tenths_ = std::vector<std::uint64_t>(100'001);
    std::uint64_t count_ = 0;
    double longest_ = 0;
};

/// What is counted only once all the bots are in.
struct Measurements {
    LatencyHistogram roundTrip;
    LatencyHistogram confirmation; ///< From sending inputs to the snapshot that confirms them.
    LatencyHistogram gap;          ///< Between a bot's snapshots.
    LatencyHistogram lateness;     ///< Of the bots' own turns. If it is long, the rest measure this program.
    std::uint64_t updates = 0;
    std::uint64_t snapshots = 0;
    std::uint64_t bytesOut = 0;
    std::uint64_t bytesIn = 0;
};

struct Report {
    using Causes = std::map<std::string, int>;

    int count = 0;
    int joined = 0;
    int playing = 0; ///< Now.
    Causes refused;  ///< Those that never got in.
    std::string firstRefusal;
    Causes dropped; ///< Each time that one lost its connection.
    int resumed = 0;
    int rejoined = 0; ///< Each time that one came back as a new player.

    double seconds = 0;
    double cpuSeconds = 0; ///< This program's.
    Measurements measurements;

    std::string table() const;
    std::string json() const;
};

} // namespace limner::bots
