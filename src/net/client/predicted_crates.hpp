#pragma once

#include "client/timeline.hpp"

#include <vector>

namespace limner::net {

/// The shared crates that a client's bodies have lately pushed. Each is where the client predicts, until the snapshots
/// on screen have caught up with its last push.
class PredictedCrates {
public:
    /// Call once the timeline has placed them. Puts each at its predicted place.
    void begin(const Timeline& timeline);
    /// Before a replay: puts each where the room last had it.
    void reset(const Timeline& timeline);
    void notePushed(const std::vector<Ref<>>& crates, std::uint64_t input);
    /// Puts each where it is to be drawn.
    void end(double seconds);

private:
    struct Crate {
        Ref<> component;
        Point predicted{};
        Point error{};
        std::uint64_t lastPush = 0; // an input's number, or 0 once that has been shown
    };

    std::vector<Crate> crates_;
};

} // namespace limner::net
