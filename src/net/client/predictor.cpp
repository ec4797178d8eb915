#include "client/predictor.hpp"

#include "body_state.hpp"
#include "component_access.hpp"
#include "world_state.hpp"

#include <limner/trig.hpp>

#include <algorithm>

namespace limner::net {
namespace {

/// A longer correction, in pixels, is shown as a teleport.
constexpr double longestSmoothedError = 96;
/// How fast an error fades, as a share per second. Half of it is gone in 60 ms.
constexpr double errorDecayRate = 10;

} // namespace

void Predictor::release() {
    if (body_) {
        ComponentAccess::setSteered(*body_, false);
        body_->speedX = body_->speedY = body_->gravity = body_->gravitySpeed = 0;
        body_->collide = Collide::No;
    }
    body_ = {};
    error_ = {};
}

void Predictor::put(Point at) {
    body_->x = at.x;
    body_->y = at.y;
    body_->world()->internals().bodies.syncBody(*body_);
}

void Predictor::begin() {
    if (body_ && !body_->world()) release();
    // A moving platform may have carried the body since the last tick.
    if (body_) put(place() == drawn_ ? predicted_ : predicted_ + (place() - drawn_));
}

void Predictor::reconcile(Component& body, const Correction& correction, const std::deque<Controls>& since,
                          const Steer& steer) {
    if (!body.world()) return;
    const bool wasMoving = moves(correction.entity);
    if (!wasMoving) {
        release();
        body_ = body;
        entity_ = correction.entity;
        ComponentAccess::setSteered(body, true);
    }
    const Point before = place();
    setBodyState(body, correction.bodyState);
    for (const Controls& controls : since) step(controls, steer);
    if (!body_ || place() == before) return;

    if (wasMoving) ++corrections_;
    error_ = error_ + (before - place());
    if (trig::length(error_) <= longestSmoothedError) return;
    error_ = {};
    body_->jumped();
}

void Predictor::step(const Controls& controls, const Steer& steer) {
    if (!body_) return;
    body_->world()->internals().bodies.stepAlone(*body_, [&] { steer(*body_, controls); });
    if (body_ && !body_->world()) release();
}

std::uint32_t Predictor::end(double seconds) {
    if (!body_) return awaitingCorrection;
    const std::uint32_t digest = digestOf({entity_, bodyStateOf(*body_)});
    error_ = trig::length(error_) < 0.01 ? Point{} : error_ * std::max(1 - errorDecayRate * seconds, 0.0);
    predicted_ = place();
    drawn_ = predicted_ + error_;
    put(drawn_);
    return digest;
}

} // namespace limner::net
