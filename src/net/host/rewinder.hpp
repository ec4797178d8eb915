#pragma once

#include "host/replicator.hpp"
#include "solid/bodies.hpp"

#include <limner/group.hpp>

#include <functional>
#include <optional>

namespace limner::net {

/// Components that have been put where they were a moment ago. Its destructor puts them back, with any push that they
/// have been given meanwhile.
class Rewound {
public:
    Rewound() = default;
    Rewound(const Rewound&) = delete;
    Rewound& operator=(const Rewound&) = delete;
    ~Rewound();

    void add(Component& component, const DrawnPose& then);

private:
    struct Moved {
        Ref<> component;
        DrawnPose now, then;
    };

    std::vector<Moved> moved_;
};

/// Lag compensation: puts shared components where a player saw them. A moment is a time on screen, as an Input has it.
class Rewinder {
public:
    Rewinder(World& world, Replicator& replicator) : world_(world), replicator_(replicator), seen_(world) {}

    /// The nearest moment that is neither after the latest snapshot nor over `longest` seconds ago.
    std::int32_t within(std::int32_t moment, double longest) const;
    /// Calls `judge` with the components in an interest set, placed as at that moment. Without one they are not moved,
    /// and neither are the client's own bodies and shots, which it predicts.
    void rewind(const InterestSet& interest, EntityId body, std::optional<std::int32_t> moment,
                const std::function<void(const Group<>&)>& judge);
    /// Puts the shared solids where they were at a moment, and lists those that had moved since the one `before`.
    void rewindScenery(std::int32_t before, std::int32_t moment, Rewound& rewound,
                       std::vector<MovingSolid>& moving) const;

private:
    /// A time between two snapshots, which are given by their numbers.
    struct Between {
        std::uint64_t from, to;
        double share;

        const ReplicatedEntity::Past& startOf(const ReplicatedEntity& entity) const;
        DrawnPose poseOf(const ReplicatedEntity& entity) const;
    };

    Between locate(std::int32_t moment) const;

    World& world_;
    Replicator& replicator_;
    Group<> seen_;
    int rewinding_ = 0;
};

} // namespace limner::net
