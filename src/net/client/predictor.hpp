#pragma once

#include "client/predicted_crates.hpp"
#include "client/predicted_shots.hpp"

#include <deque>
#include <functional>

namespace limner::net {

/// Client-side prediction of the bodies of a client's players. When the room sends corrections, this resets the bodies
/// to them, replays the later inputs among the solids as they were on screen then, and fades out the visible error.
class Predictor {
public:
    using Steer = std::function<void(Component&, const Controls&)>;

    Predictor(World& world, Replicas& replicas, PredictedShots& shots)
        : world_(world), replicas_(replicas), shots_(shots) {}

    /// Whether the predictor has had a correction for this entity, and so controls it.
    bool moves(EntityId entity) const;
    void release(EntityId entity);
    void releaseAll();

    /// Runs one tick, once the replicas have been placed. Returns the digest of the prediction.
    std::uint32_t tick(Session& session, std::span<const Controls> controls, const Steer& steer);

    int corrections() const { return corrections_; }

private:
    struct PredictedBody {
        Ref<> component;
        EntityId entity = 0;
        Point predicted;
        Point drawn;
        Point error;

        Point place() const { return {component->x, component->y}; }
        void put(Point at) const;
        void release();
    };
    struct PastMove {
        std::uint64_t input;
        SolidMove move;
    };

    // From begin() to end(), each body is at its predicted position and not its drawn one.
    void begin(const Session& session);
    void reconcile(Session& session, const std::vector<Correction>& corrections, const Steer& steer);
    void replay(const Session& session, const Steer& steer);
    void step(const TickControls& controls, std::uint64_t input, const Steer& steer, bool isReplay);
    std::uint32_t end();
    void addMoving(const SolidMove& move);

    World& world_;
    Replicas& replicas_;
    PredictedShots& shots_;
    std::array<PredictedBody, limit::localPlayers> bodies_;
    PredictedCrates crates_;
    std::deque<PastMove> pastMoves_; // of the ticks whose inputs are unconfirmed
    int corrections_ = 0;

    // Reused buffers.
    std::vector<MovingSolid> moving_;
    std::vector<Correction> states_;
};

} // namespace limner::net
