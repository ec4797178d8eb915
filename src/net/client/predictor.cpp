#include "client/predictor.hpp"

#include "body_state.hpp"
#include "client/fading.hpp"
#include "component_access.hpp"
#include "solid/velocity.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner::net {
namespace {

/// In pixels. A longer correction is shown as a teleport, unless a change of speed accounts for it.
constexpr double longestSmoothedError = 96;

} // namespace

void Predictor::PredictedBody::put(Point at) const {
    component->x = at.x;
    component->y = at.y;
    component->world()->internals().bodies.syncBody(*component);
}

void Predictor::PredictedBody::release() {
    if (component) {
        ComponentAccess::setDriver(*component, Driver::Snapshots);
        component->speedX = component->speedY = component->gravity = component->gravitySpeed = 0;
        component->collide = Collide::No;
    }
    *this = {};
}

bool Predictor::moves(EntityId entity) const {
    return std::any_of(bodies_.begin(), bodies_.end(),
                       [entity](const PredictedBody& each) { return each.entity == entity && each.component; });
}

void Predictor::release(EntityId entity) {
    for (PredictedBody& body : bodies_)
        if (body.entity == entity) body.release();
}

void Predictor::releaseAll() {
    for (PredictedBody& body : bodies_) body.release();
    pastMoves_.clear();
}

std::uint32_t Predictor::tick(Session& session, std::span<const Controls> controls, const Steer& steer) {
    if (!steer) releaseAll();
    begin(session);
    if (const std::vector<Correction> corrections = session.takeCorrections(); steer && !corrections.empty())
        reconcile(session, corrections, steer);

    // A relay's players have no bodies to steer.
    const Player* me = session.player(session.id());
    const auto exact = (me && me->body) || !session.isTrusted() ? session.steer(controls) : std::nullopt;
    if (!steer || !replicas_.hasWorld()) return notPredicting;
    if (exact) {
        const std::uint64_t input = session.confirmedInputs() + session.unconfirmed().size();
        moving_.clear();
        for (const SolidMove& move : replicas_.solidMoves) {
            pastMoves_.push_back({input, move});
            addMoving(move);
        }
        step(*exact, input, steer, false);
    }
    return replicas_.hasWorld() ? end() : notPredicting;
}

void Predictor::begin(const Session& session) {
    while (!pastMoves_.empty() && pastMoves_.front().input <= session.confirmedInputs()) pastMoves_.pop_front();
    crates_.begin(session.timeline());
    for (PredictedBody& body : bodies_) {
        if (body.component && !body.component->world()) body.release();
        // A solid that is not shared may have carried the body since the last tick.
        if (body.component)
            body.put(body.place() == body.drawn ? body.predicted : body.predicted + (body.place() - body.drawn));
    }
}

void Predictor::addMoving(const SolidMove& move) {
    if (move.component && !move.isTeleport)
        moving_.push_back({move.component, move.to.at - move.from.at, move.to.angle - move.from.angle});
}

void Predictor::reconcile(Session& session, const std::vector<Correction>& corrections, const Steer& steer) {
    struct Before {
        Point place;
        Point speed;
        double change; // of speed, by the correction
        bool wasMoving;
    };
    std::array<std::optional<Before>, limit::localPlayers> befores;
    for (const auto& [entity, state] : corrections) {
        Component* c = replicas_.find(entity);
        const std::optional<std::size_t> place = c && c->world() ? session.placeOf(shared(*c).owner) : std::nullopt;
        if (!place) continue;
        PredictedBody& body = bodies_[*place];
        const bool wasMoving = body.entity == entity && body.component;
        if (!wasMoving) {
            release(entity);
            body.release();
            body.component = *c;
            body.entity = entity;
            ComponentAccess::setDriver(*c, Driver::Player);
        }
        Before& before = befores[*place].emplace(Before{body.place(), velocityOf(*c), 0, wasMoving});
        setBodyState(*c, state, replicas_.find(state.carrier));
        before.change = trig::length(velocityOf(*c) - before.speed);
    }
    replay(session, steer);

    // The room's push may have come a snapshot before the correction did.
    const auto ticks = static_cast<double>(session.unconfirmed().size()) + 2 / (snapshotRate * world_.deltaTime());
    for (std::size_t place = 0; place < bodies_.size(); ++place) {
        PredictedBody& body = bodies_[place];
        const std::optional<Before>& before = befores[place];
        if (!before || !body.component || body.place() == before->place) continue;
        if (before->wasMoving) ++corrections_;
        const Point error = before->place - body.place();
        body.error = body.error + error;
        if (trig::length(error) <= longestSmoothedError + before->change * ticks) continue;
        body.error = {};
        body.component->jumped();
    }
}

void Predictor::replay(const Session& session, const Steer& steer) {
    const auto put = [](const SolidMove& move, const DrawnPose& pose) {
        if (move.component) pose.put(*move.component);
    };
    crates_.reset(session.timeline());
    for (const SolidMove& move : replicas_.solidMoves) put(move, move.from);
    std::for_each(pastMoves_.rbegin(), pastMoves_.rend(),
                  [&](const PastMove& past) { put(past.move, past.move.from); });

    auto next = pastMoves_.begin();
    std::uint64_t input = session.confirmedInputs();
    for (const TickControls& controls : session.unconfirmed()) {
        moving_.clear();
        for (++input; next != pastMoves_.end() && next->input <= input; ++next) {
            put(next->move, next->move.to);
            addMoving(next->move);
        }
        step(controls, input, steer, true);
    }
    for (const SolidMove& move : replicas_.solidMoves) put(move, move.to);
}

void Predictor::step(const TickControls& controls, std::uint64_t input, const Steer& steer, bool isReplay) {
    for (std::size_t place = 0; place < bodies_.size(); ++place) {
        PredictedBody& body = bodies_[place];
        if (Component* c = body.component.get(); c && c->world()) {
            const auto launchShot = [&](Component& from, const LaunchOptions& options) {
                return isReplay ? nullptr : shots_.launch(place, input, from, options);
            };
            const auto steerBody = [&] {
                const LaunchScope scope(*c, std::ref(launchShot));
                steer(*c, controls[place]);
            };
            Bodies& solids = c->world()->internals().bodies;
            solids.stepAlone(*c, std::ref(steerBody), moving_);
            crates_.notePushed(solids.pushedAlone(), input);
        }
        if (body.component && !body.component->world()) body.release();
        if (!isReplay && replicas_.hasWorld()) shots_.step(place, body.component, moving_);
    }
}

std::uint32_t Predictor::end() {
    crates_.end(world_.deltaTime());
    states_.clear();
    for (PredictedBody& body : bodies_) {
        if (!body.component || !body.component->world()) continue;
        states_.push_back({body.entity, bodyStateOf(*body.component)});
        body.error = faded(body.error, world_.deltaTime());
        body.predicted = body.place();
        body.drawn = body.predicted + body.error;
        body.put(body.drawn);
        replicas_.noteChange(*body.component);
    }
    const std::uint32_t digest = states_.empty() ? awaitingCorrection : digestOf(states_);
    states_.clear(); // or the next change of a field would copy them all
    return digest;
}

} // namespace limner::net
