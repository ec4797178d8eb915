#include "host/body_controller.hpp"

#include "world_state.hpp"

#include <algorithm>

namespace limner::net {

void BodyController::trackBody(RoomMember& member) {
    if (member.body.get() == member.steered.get()) return;
    replicator_.release(member.interest.body, member.id);
    member.steered = member.body;
    member.interest.body = member.body ? replicator_.share(*member.body) : 0;
    RoomMember* former = roster_.find(
        replicator_.assignBody(member.interest.body, member.id, member.bot ? nullptr : &member.inputPlayout));
    if (!former || former == &member) return;
    if (former->body.get() == member.body.get()) former->body = {};
    former->steered = {};
    former->interest.body = 0;
}

void BodyController::destroyBody(RoomMember& member) {
    trackBody(member);
    replicator_.release(member.interest.body, member.id);
    if (member.body) member.body->destroy();
}

void BodyController::steer(RoomMember& member, const Controls& controls) {
    member.controls = controls;
    trackBody(member);
    if (!member.body) return;
    const Ref<> steered = member.body;
    Component& body = *steered;
    if (room_.internals().bodies.stepAlone(body, [&] { room_.steer(member, body, controls); })) steered->destroy();
    replicator_.recordStep(member.interest.body, member.inputClock);
}

void BodyController::applyInputs(RoomMember& member, const Update::Steering& steering, double now) {
    member.link.digest = steering.digest;
    for (const Input& input : steering.inputs) {
        ++member.link.inputs;
        if (member.leaving || !member.steps.spend(1, now)) continue;
        member.steeredAt = now;
        member.stepsOwed = std::max(member.stepsOwed - 1, 0.0);
        member.inputClock += room_.deltaTime();
        member.moment = input.numbers[Input::Moment];
        steer(member, input.controls(member.controls.buttons));
    }
}

// Without this, the body of a silent or very slow client would hang in the air.
void BodyController::steerIfIdle(RoomMember& member, double now) {
    member.stepsOwed += 0.5;
    if (now - member.steeredAt <= RoomMember::longestBurst &&
        member.stepsOwed <= RoomMember::longestBurst * room_.internals().tickRate)
        return;
    member.stepsOwed = std::max(member.stepsOwed - 1, 0.0);
    steer(member, {.aim = member.controls.aim});
}

void BodyController::update(double now) {
    const double seconds = static_cast<double>(room_.frameNo() + 1 - updatedTick_) * room_.deltaTime();
    updatedTick_ = room_.frameNo() + 1;
    updatedAt_ = now;
    // By index, since Room::steer() may add bots.
    for (std::size_t i = 0; i < roster_.members().size(); ++i) {
        RoomMember& member = *roster_.members()[i];
        trackBody(member);
        if (member.bot) continue;
        if (member.inputClock > 0) member.inputPlayout.advance(seconds, member.inputClock);
        if (member.uploadClock > 0) member.uploadPlayout.advance(seconds, member.uploadClock);
        if (!member.leaving) steerIfIdle(member, now);
    }
}

} // namespace limner::net
