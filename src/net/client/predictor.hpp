#pragma once

#include "entity_state.hpp"
#include "packets.hpp"

#include <deque>
#include <functional>

namespace limner::net {

/// Client-side prediction of the player's own body. When the room sends a correction, this resets the body to it,
/// replays the later inputs, and fades out the visible error.
class Predictor {
public:
    using Steer = std::function<void(Component&, const Controls&)>;

    /// Whether the predictor has had a correction for this entity, and so controls it.
    bool moves(EntityId entity) const { return entity == entity_ && body_; }
    void release();

    // A tick calls these in order. From begin() to end(), the body is at its predicted position and not its drawn one.
    void begin();
    void reconcile(Component& body, const Correction& correction, const std::deque<Controls>& since,
                   const Steer& steer);
    void step(const Controls& controls, const Steer& steer);
    /// Returns the digest of the prediction.
    std::uint32_t end(double seconds);

    int corrections() const { return corrections_; }

private:
    Point place() const { return {body_->x, body_->y}; }
    void put(Point at);

    Ref<> body_;
    EntityId entity_ = 0;
    Point predicted_;
    Point drawn_;
    Point error_;
    int corrections_ = 0;
};

} // namespace limner::net
