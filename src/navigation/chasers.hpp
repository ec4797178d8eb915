#pragma once

#include "pack.hpp"
#include "separation.hpp"

#include <map>
#include <memory>
#include <tuple>
#include <vector>

namespace limner {

/// A component's chase.
struct Chaser : Link {
    static Chaser* of(const Component& c) {
        return find<Chaser>(c, Role::Chaser, [](const Chaser&) { return true; });
    }

    const Chasers* owner = nullptr;
    Pack* pack = nullptr;
    double speed = 0;
    double stopAt = 0;
    double spacing = 1;
    Point givenSize; ///< By its options.
    Point size;      ///< Its pack was chosen for this size and tiling.
    SolidWatcher::Tiling tiling;
    NavGrid::Extent body;
    Plan plan;
    bool crowded = false;
    ChaseStatus status = ChaseStatus::Moving;
};

/// The components of a world that move::chase() steers.
class Chasers {
public:
    explicit Chasers(Navigator& navigator) : navigator_(navigator) {}

    /// Starts or changes a chase, of `target` or else of `point`.
    void start(Component& c, const Component* target, Point point, double speed, const ChaseOptions& options);
    /// Sets the speeds of those in a scene.
    void steer(const Scene& scene);

private:
    /// Puts a chaser in the pack for its size.
    void join(Chaser& chaser, const Component* target, Point point, const PathOptions& options);
    void dropEnded();
    /// Fills `moving_` and `agents_` with a scene's chasers and their places.
    void gather(const Scene& scene);
    void recycleEmptyPacks();

    Navigator& navigator_;
    std::vector<Chaser> chasers_;
    std::vector<std::unique_ptr<Pack>> packs_, sparePacks_;
    /// The last pack that was joined for a point, a size and a mask. It may have been given other work since.
    std::map<std::tuple<double, double, int, int, int>, Pack*> pointPacks_;
    CrowdSeparation separation_;

    // Scratch memory.
    std::vector<Chaser*> moving_;
    std::vector<CrowdSeparation::Agent> agents_;
};

} // namespace limner
