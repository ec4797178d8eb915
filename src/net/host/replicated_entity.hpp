#pragma once

#include "entity_state.hpp"
#include "host/quota.hpp"
#include "playout.hpp"

#include <array>
#include <memory>
#include <vector>

namespace limner::net {

/// A room's record of one shared entity: its state now, the state that it was last sent in, and its recent poses.
struct ReplicatedEntity {
    /// Snapshots. It is enough for the longest rewind at any tick rate.
    static constexpr std::size_t remembered = 20;

    struct Sample {
        double time = 0;
        Numbers numbers{};
    };
    struct Past {
        Pose pose;
        bool hidden = false;
    };

    EntityId id = 0;
    Ref<> component;
    Shared* shared = nullptr; ///< The component's.
    bool clientOwned = false; ///< Shared by a client, and not yet withdrawn.
    bool removing = false;
    bool isShot = false;
    std::uint32_t source = 0;
    Charge charge;
    PlayerId bodyOf = 0;
    EntityState live;

    // Samples arrive unevenly, so they are shown a little late, at an even pace.
    const Playout* playout = nullptr;
    std::vector<Sample> path;

    std::uint64_t since = 0; ///< The number of the first snapshot that had it, or 0.
    EntityState shown;
    std::unique_ptr<std::array<EntityState, 2>> shownHidden; ///< The team's and the owner's fields, once it has any.
    std::array<Past, remembered> past;

    void captureNumbers();
    void extendPath(double time);
    /// Whether it has nothing more to show.
    bool hasEnded() const;
    /// Whether it is a shot whose launch is not yet due to be shown.
    bool isEarly() const;
    /// Makes `shown` its state in the snapshot of that number, and returns what that was.
    EntityState advance(std::uint64_t snapshot);

private:
    Numbers paced();
    void keepCourse(const Numbers& before);
};

} // namespace limner::net
