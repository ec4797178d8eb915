#include "tweens.hpp"

#include "component_access.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner {
namespace {

constexpr Tweens::Field fieldX = &ComponentFields::x;
constexpr Tweens::Field fieldY = &ComponentFields::y;

} // namespace

Tweens::Track& Tweens::add(const Timing& timing, const TweenOptions& options) {
    Track* leader = lastTrackOf(options.after);
    if (leader) leader->moreExtras().followers.push_back(timing.id);
    hasRealTime_ = hasRealTime_ || timing.scope.realTime;

    Track& track = tracks_.emplace_back();
    track.timing = timing;
    track.legsLeft = options.repeat < 0 ? INT64_MAX : (options.repeat + std::int64_t{1}) * (options.yoyo ? 2 : 1) - 1;
    track.ease = options.ease;
    track.yoyo = options.yoyo;
    track.phase = leader ? Phase::Following : Phase::Delayed;
    return track;
}

void Tweens::start(Component& c, Field field, const std::type_info* type, Value to, const Timing& timing,
                   TweenOptions options) {
    Track& track = add(timing, options);
    track.point(c, Link::Role::Tween);
    track.hasComponent = true;
    track.field = field;
    track.type = type;
    track.to = to;
    track.onDone = std::move(options.onDone);
    ComponentAccess::setDriven(c);
    if (track.phase == Phase::Delayed && timing.delay == 0) begin(track);
}

void Tweens::start(std::function<void(double)> set, Component* owner, const Timing& timing,
                   const TweenOptions& options) {
    Track& track = add(timing, options);
    track.moreExtras().set = std::move(set);
    track.hasComponent = owner != nullptr;
    if (owner) track.point(*owner, Link::Role::Tween);
}

void Tweens::begin(Track& track) {
    if (const Component* c = track.rawTarget(); c && track.field != Field()) {
        replace(*c, track.field);
        if (track.field == fieldX || track.field == fieldY) cancelFlight(*c);
        const auto read = [c]<class Member>(Member member) -> Value {
            if constexpr (std::same_as<Member, std::monostate>)
                return 0.0;
            else
                return c->*member;
        };
        track.from = std::visit(read, track.field);
    }
    track.phase = Phase::Running;
}

void Tweens::launch(Component& c, double gravity, double ground, bool movesTwice) {
    cancelMotion(c);
    ComponentAccess::setDriven(c);
    flights_.push_back({Link(c, Link::Role::Flight), gravity, ground, movesTwice});
}

Tweens::Track* Tweens::lastTrackOf(TimerId id) {
    const auto end =
        std::partition_point(tracks_.begin(), tracks_.end(), [id](const Track& t) { return t.timing.id <= id; });
    return end != tracks_.begin() && end[-1].timing.id == id && end[-1].isLive() ? &end[-1] : nullptr;
}

bool Tweens::whenDone(TimerId id, std::function<void()> action) {
    Track* track = lastTrackOf(id);
    if (track && action) track->moreExtras().whenDone.push_back(std::move(action));
    return track != nullptr;
}

void Tweens::cancel(TimerId id) {
    auto track =
        std::partition_point(tracks_.begin(), tracks_.end(), [id](const Track& t) { return t.timing.id < id; });
    for (; track != tracks_.end() && track->timing.id == id; ++track) {
        track->phase = Phase::Ended;
        track->isCancelled = true;
        track->reset();
    }
}

void Tweens::cancelScene(int scene) {
    for (const Track& track : tracks_)
        if (track.timing.scope.scene == scene) cancel(track.timing.id);
}

void Tweens::replace(const Component& c, Field field) {
    const auto find = [&c](auto matches) { return Link::find<Track>(c, Link::Role::Tween, matches); };
    Track* old = find([&](const Track& t) { return t.field == field && t.phase == Phase::Running; });
    if (!old) return;
    old->field = {};
    const TimerId id = old->timing.id;
    if (find([id](const Track& t) { return t.timing.id == id && (t.field != Field() || t.setter()); })) return;
    while (Track* rest = find([id](const Track& t) { return t.timing.id == id; })) rest->reset();
}

void Tweens::cancelFlight(const Component& c) {
    if (auto* old = Link::find<Flight>(c, Link::Role::Flight, [](const Flight&) { return true; })) old->reset();
}

void Tweens::cancelMotion(const Component& c) {
    replace(c, fieldX);
    replace(c, fieldY);
    cancelFlight(c);
}

void Tweens::cancelAll(const Component& c) {
    while (auto* track = Link::find<Track>(c, Link::Role::Tween, [](const Track&) { return true; })) track->reset();
    cancelFlight(c);
}

bool Tweens::clear() {
    return !std::exchange(tracks_, {}).empty();
}

void Tweens::beforeMotion(const Scene& moving) {
    for (const Flight& flight : flights_) {
        Component* c = flight.target();
        if (!c || !moving.has(*c)) continue;
        c->speedY += flight.gravity;
        if (!flight.movesTwice) continue;
        c->x += c->speedX;
        c->y += c->speedY;
    }
}

bool Tweens::advance(const Turn& turn) {
    for (Flight& flight : flights_)
        if (flight.target() && turn.counts({}, flight.target())) bounce(flight);
    std::erase_if(flights_, [](const Flight& flight) { return !flight.target(); });

    // By index, since the game's code may start more tweens. Those begin in the next tick.
    bool calledBack = false;
    bool anyEnded = false;
    hasRealTime_ = false;
    for (std::size_t i = 0, count = tracks_.size(); i < count; ++i) {
        hasRealTime_ = hasRealTime_ || tracks_[i].timing.scope.realTime;
        calledBack |= tracks_[i].isLive() ? advanceTrack(i, turn) : finish(i, false);
        anyEnded |= tracks_[i].phase == Phase::Ended;
    }
    // One that was cancelled after its turn keeps its callbacks, whose destructors are the game's code too.
    if (anyEnded) std::erase_if(tracks_, [](const Track& t) { return !t.isLive() && !t.onDone && !t.extras; });
    return calledBack;
}

bool Tweens::advanceTrack(std::size_t index, const Turn& turn) {
    Track& track = tracks_[index];
    Component* c = track.target();
    // A component that was moved into a plain one no longer has its subclass's fields.
    if (c && track.type && typeid(*c) != *track.type) return finish(index, false);
    if (c) ComponentAccess::setDriven(*c); // for the next tick
    if (track.phase == Phase::Following || !turn.counts(track.timing.scope, c)) return false;
    if (track.phase == Phase::Delayed) {
        if (track.timing.delay-- > tickEpsilon) return false;
        begin(track);
    }

    const bool startsLeg = track.elapsed < 1 - tickEpsilon;
    const bool startsAgain = startsLeg && !track.yoyo && track.hasPlayed;
    const double fraction = count(track);
    const bool arrived = track.phase == Phase::Ended;
    if (c) write(track, fraction, !turn.scene || startsAgain || (startsLeg && arrived));
    const auto* set = track.setter(); // which stays in place if it starts more tweens
    if (set) (*set)(fraction);
    return (arrived && finish(index, !tracks_[index].isCancelled)) || set;
}

double Tweens::count(Track& track) {
    const double length = track.timing.length;
    const bool backwards = track.backwards;
    if (++track.elapsed + tickEpsilon < length)
        return ease(track.ease, backwards ? 1 - track.elapsed / length : track.elapsed / length);

    track.elapsed = length > 1 ? std::max(track.elapsed - length, 0.0) : 0; // so that repeats do not drift
    track.backwards = track.yoyo && !backwards;
    track.hasPlayed = true;
    if (track.legsLeft-- == 0) track.phase = Phase::Ended;
    return backwards ? 0 : 1;
}

void Tweens::write(Track& track, double fraction, bool jumps) {
    Component& c = *track.target();
    const auto assign = [&]<class Member>(Member member) {
        if constexpr (std::same_as<Member, Color ComponentFields::*>) {
            c.*member = std::get<Color>(track.from).mix(std::get<Color>(track.to), fraction);
        } else if constexpr (!std::same_as<Member, std::monostate>) {
            const double value = between(std::get<double>(track.from), std::get<double>(track.to), fraction);
            c.*member = static_cast<std::remove_reference_t<decltype(c.*member)>>(value);
        }
    };
    std::visit(assign, track.field);
    if (track.field == fieldX) c.speedX = 0;
    if (track.field == fieldY) c.speedY = c.gravitySpeed = 0;
    if (jumps)
        ComponentAccess::acceptJump(c);
    else
        ComponentAccess::extendMotion(c);
}

// The callbacks are taken out first, since running them, or destroying their captures, may start more tweens.
bool Tweens::finish(std::size_t index, bool arrived) {
    Track& track = tracks_[index];
    const Ref<> component = track.target() ? Ref<>(*track.target()) : Ref<>();
    track.phase = Phase::Ended;
    track.reset();
    const auto onDone = std::exchange(track.onDone, {});
    const std::unique_ptr<Extras> extras = std::move(track.extras);
    if (!onDone && !extras) return false;

    if (extras)
        for (const TimerId follower : extras->followers) arrived ? release(follower) : cancel(follower);
    if (arrived && onDone && component) onDone(*component);
    if (arrived && extras)
        for (const auto& action : extras->whenDone) action();
    if (arrived && component) ComponentAccess::acceptJump(*component);
    return true;
}

void Tweens::release(TimerId follower) {
    for (Track* track = lastTrackOf(follower); track && track->timing.id == follower; --track) {
        if (track->phase != Phase::Following) return;
        track->phase = Phase::Delayed;
        ++track->timing.delay; // its turn in this tick is still to come
    }
}

void Tweens::bounce(Flight& flight) {
    Component& c = *flight.target();
    ComponentAccess::setDriven(c);
    if (c.speedY < 0 || !c.hitBottom(flight.ground)) return;
    ComponentAccess::extendMotion(c);
    const double rebound = c.speedY * c.bounce;
    c.speedY = -rebound;
    // A rebound that the next tick's gravity cancels would jitter on the ground for ever.
    if (std::round(rebound) != 0 && rebound > flight.gravity) return;
    c.speedX = c.speedY = 0;
    flight.reset();
}

} // namespace limner
