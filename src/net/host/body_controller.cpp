#include "host/body_controller.hpp"

#include "world_state.hpp"

#include <algorithm>

namespace limner::net {

void BodyController::trackBody(RoomMember& member) {
    if (member.body.get() == member.steered.get()) return;
    replicator_.release(member.interest.body, member.id);
    member.steered = member.body;
    member.ride = {};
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
    member.shots.releaseAll();
    if (replicator_.hasComponents()) replicator_.releaseShots(member.inputPlayout);
}

void BodyController::steer(RoomMember& member, const Controls& controls) {
    member.controls = controls;
    trackBody(member);
    if (!member.body && member.shots.empty()) return;
    const Ref<> body = member.body;
    if (body) member.ride.rewind(*body);
    {
        Rewound rewound;
        std::vector<MovingSolid> moving;
        if (!member.bot) {
            // Time on a player's screen never goes back, and goes on while the player is silent.
            const std::int32_t before = member.sceneryMoment.value_or(rewinder_.within(0, 0));
            const std::int32_t wanted = member.moment.value_or(wrappingAdd(before, Input::momentsInTick));
            const bool goesBack = member.sceneryMoment && wrappingSubtract(wanted, before) < 0;
            const std::int32_t moment = rewinder_.within(goesBack ? before : wanted, longestSceneryRewind);
            rewinder_.rewindScenery(member.sceneryMoment.value_or(moment), moment, rewound, moving);
            member.sceneryMoment = moment;
        }
        if (body) stepBody(member, controls, moving);
        if (body && !member.bot) member.ride.noteCarrier(*body, room_.deltaTime());
        if (!member.shots.empty()) stepShots(member, moving);
    }
    if (body) member.ride.forward(*body);
    replicator_.recordStep(member.interest.body, member.inputClock);
}

void BodyController::stepBody(RoomMember& member, const Controls& controls, std::span<const MovingSolid> moving) {
    const Ref<> steered = member.body;
    Component& body = *steered;
    const auto launchShot = [this, &member](Component& from, const LaunchOptions& options) -> Component* {
        if (member.shots.isFull()) return nullptr;
        Component& shot = makeShot();
        replicator_.shareShot(shot, member.bot ? nullptr : &member.inputPlayout);
        member.shots.add(shot, from, options);
        return &shot;
    };
    const auto steer = [&] {
        const LaunchScope scope(body, launchShot);
        room_.steer(member, body, controls);
    };
    if (room_.internals().bodies.stepAlone(body, std::ref(steer), moving)) steered->destroy();
}

void BodyController::stepShots(RoomMember& member, std::span<const MovingSolid> moving) {
    // A shot's flight is judged by inputs that were not sent at once, as those with a button down are.
    rewind(member, longestRewind + 1.0 / snapshotRate, [&](const Group<>& seen) {
        member.shots.move(member.body, moving);
        const double ticks = ticksInSnapshot(room_.internals().tickRate);
        member.shots.forEach(
            [&](Component& shot, Point motion) { replicator_.recordShot(shot, member.inputClock, motion * ticks); });
        member.shots.findHits(seen, member.body.get(),
                              [&](Component& shot, Component& target) { room_.hit(member, shot, target); });
    });
    member.shots.destroySpent();
}

void BodyController::rewind(const RoomMember& member, double longest,
                            const std::function<void(const Group<>&)>& judge) {
    const std::optional<std::int32_t> moment = member.moment ? member.moment : member.sceneryMoment;
    rewinder_.rewind((member.leader ? *member.leader : member).interest, member.interest.body,
                     moment ? std::optional(rewinder_.within(*moment, longest)) : std::nullopt, judge);
}

void BodyController::applyInput(RoomMember& member, const Input& input, double now) {
    if (member.leaving || !member.steps.spend(1, now)) return;
    member.steeredAt = now;
    member.stepsOwed = std::max(member.stepsOwed - 1, 0.0);
    member.inputClock += room_.deltaTime();
    member.moment = input.numbers[Input::Moment];
    steer(member, input.controls(member.controls.buttons));
}

// A client's players take turns, as they do in its prediction.
void BodyController::applyInputs(RoomMember& member, const Update& update, double now) {
    if (!update.steering) return;
    member.link.digest = update.steering->digest;
    const std::vector<Input>& inputs = update.steering->inputs;
    for (std::size_t tick = 0; tick < inputs.size(); ++tick) {
        ++member.link.inputs;
        applyInput(member, inputs[tick], now);
        for (std::size_t n = 0; update.companions && n < update.companions->size(); ++n)
            if (const auto& theirs = (*update.companions)[n]; member.companions[n] && tick < theirs.size())
                applyInput(*member.companions[n], theirs[tick], now);
    }
}

// Without this, the body of a silent or very slow client would hang in the air.
void BodyController::steerIfIdle(RoomMember& member, double now) {
    member.stepsOwed += 0.5;
    if (now - member.steeredAt <= RoomMember::longestBurst &&
        member.stepsOwed <= RoomMember::longestBurst * room_.internals().tickRate)
        return;
    member.stepsOwed = std::max(member.stepsOwed - 1, 0.0);
    member.moment.reset();
    steer(member, {.aim = member.controls.aim});
}

void BodyController::followRides() {
    for (const auto& member : roster_.members()) {
        Component* body = member->steered.get();
        if (!body || !member->ride.isAhead()) continue;
        const Point from{body->x, body->y};
        member->ride.follow(*body, room_.deltaTime());
        replicator_.shiftPath(member->interest.body, from, {body->x, body->y});
    }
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
