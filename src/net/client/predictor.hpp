#pragma once

#include "entity_state.hpp"
#include "packets.hpp"

#include <deque>
#include <functional>

namespace limner::net {

/// Moves the player's own body ahead of the room. When the room disagrees, it takes the room's word for the past,
/// plays the controls since then over again, and lets what is drawn drift to the new place.
class Predictor {
public:
    using Steer = std::function<void(Component&, const Controls&)>;

    /// Whether it has had a verdict on that actor, and so is the one to move it.
    bool moves(EntityId entity) const { return entity == entity_ && body_; }
    void release();

    // A tick is these in order. Between the first and the last, the body is where it is predicted, not where it is
    // drawn.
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
