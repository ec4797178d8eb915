#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace limner::bots {

/// A histogram of times, in fixed memory. Its resolution is a tenth of a millisecond, and its range ten seconds.
class LatencyHistogram {
public:
    void add(double seconds);

    std::uint64_t count() const { return count_; }
    /// The time, in milliseconds, that `share` of the samples are within.
    double percentile(double share) const;

private:
    std::vector<std::uint64_t> tenths_ = std::vector<std::uint64_t>(100'001);
    std::uint64_t count_ = 0;
    double longest_ = 0;
};

/// Measured only after all the bots have joined.
struct Measurements {
    LatencyHistogram roundTrip;
    LatencyHistogram confirmation; ///< From sending inputs to the snapshot that confirms them.
    LatencyHistogram gap;          ///< Between a bot's snapshots.
    /// How late the bots' own updates were. If this is long, the other figures measure this program and not the server.
    LatencyHistogram lateness;
    std::uint64_t updates = 0;
    std::uint64_t snapshots = 0;
    std::uint64_t bytesOut = 0;
    std::uint64_t bytesIn = 0;
};

struct Report {
    using Causes = std::map<std::string, int>;

    int count = 0;
    int joined = 0;
    int playing = 0; ///< The bots that are connected now.
    Causes refused;  ///< The bots that never joined.
    std::string firstRefusal;
    Causes dropped; ///< Counts each lost connection.
    int resumed = 0;
    int rejoined = 0; ///< Counts each time that a bot came back as a new player.

    double seconds = 0;
    double cpuSeconds = 0; ///< Used by this program.
    Measurements measurements;

    std::string table() const;
    std::string json() const;
};

} // namespace limner::bots
