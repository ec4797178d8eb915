#pragma once

#include "client/replicas.hpp"
#include "shots.hpp"

#include <deque>

namespace limner::net {

/// The shots that a client's players have launched. Each flies at once, ahead of the room's copy. When that comes into
/// sight, the two become one component, which stays ahead for as long as the room's copy follows its path.
class PredictedShots {
public:
    PredictedShots(Replicas& replicas, const Handlers& handlers) : replicas_(replicas), handlers_(handlers) {}
    PredictedShots(const PredictedShots&) = delete;
    PredictedShots& operator=(const PredictedShots&) = delete;
    ~PredictedShots() { clear(); }

    /// Makes the shot that the player at `place` launches with the input of that number.
    Component* launch(std::size_t place, std::uint64_t input, Component& body, const LaunchOptions& options);
    /// Moves one player's shots by a tick.
    void step(std::size_t place, const Ref<>& body, std::span<const MovingSolid> moving);
    /// Call for each shot of a local player that the room shows. True if the client goes on moving it.
    bool merge(const EntityView& view);
    /// Destroys those that the room has had time to show, and has not.
    void dropRefused(std::uint64_t confirmedInputs, double seconds);
    /// Destroys those that have not been merged.
    void clear();

private:
    struct Flight {
        Ref<> component; // null once it has ended here
        PlayerId owner = 0;
        int kind = 0;
        std::uint64_t input = 0;
        EntityId entity = 0;
        double waited = 0;                          // since the room confirmed its input
        std::deque<std::pair<Point, Point>> path{}; // its recent places, each with the move that led there

        bool passes(const EntityView& view) const;
    };

    Flight* findMatch(const EntityView& view);

    Replicas& replicas_;
    const Handlers& handlers_;
    std::array<Shots, limit::localPlayers> shots_;
    std::vector<Flight> flights_;
};

} // namespace limner::net
