#include "client/timeline.hpp"

#include "cast.hpp"
#include "packets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner::net {
namespace {

/// A hidden page takes snapshots and shows none.
constexpr std::size_t mostFrames = 24;
/// Fewer frames are kept of a large cast, which bounds their memory.
constexpr std::size_t mostActorsInFrames = 4 * most::actorsInSight;
/// Seconds for which actors go on as they were going when a snapshot is late. They then wait for it.
constexpr double longestGuess = 0.035;

} // namespace

void Sighting::dress(ComponentFields& fields, Shared& shared, bool trustLooks) const {
    if (trustLooks) {
        figure.dress(fields, shared, changed);
    } else {
        ComponentFields sent = fields;
        figure.dress(sent, shared, changed);
        fields.hidden = sent.hidden;
        fields.flipX = sent.flipX;
        fields.flipY = sent.flipY;
    }
    const std::int32_t key = figure.numbers[field::Key];
    shared.id = key != 0 ? static_cast<std::uint32_t>(key) : static_cast<std::uint32_t>(id);
    fields.x = place.at.x;
    fields.y = place.at.y;
    fields.angle = place.angle;
}

void Timeline::restart(int roomRate, bool sameRoom) {
    roomRate_ = roomRate;
    frames_.clear();
    playout_ = Playout(longestGuess);
    stale_ = stale_ || !sameRoom;
}

Timeline::Result Timeline::add(std::uint64_t tick, bool fresh, std::string_view actors) {
    if (frames_.empty() ? !fresh : tick <= frames_.back().tick) return Result::Malformed;
    const Cast none;
    if (!decodeCast(actors, fresh ? none : frames_.back().cast, spare_, most::actorsInSight))
        return spare_.size() > most::actorsInSight ? Result::TooMany : Result::Malformed;
    frames_.push_back({tick, std::move(spare_)});
    const std::size_t kept =
        std::min(mostFrames, mostActorsInFrames / std::max<std::size_t>(frames_.back().cast.size(), 1));
    while (frames_.size() > kept) dropFrame();
    return Result::Added;
}

void Timeline::dropFrame() {
    spare_ = std::move(frames_.front().cast);
    frames_.pop_front();
}

void Timeline::advance(double seconds, Ledger& ledger, Audience& audience) {
    if (std::exchange(stale_, false)) show({}, nullptr, 0, ledger, audience);
    if (frames_.empty()) return;
    playout_.advance(seconds, static_cast<double>(frames_.back().tick) / roomRate_);
    const double moment = std::max(std::floor(playout_.position() * roomRate_ * Input::momentsInTick + 0.5),
                                   static_cast<double>(frames_.front().tick) * Input::momentsInTick);
    moment_ = static_cast<std::int32_t>(static_cast<std::int64_t>(moment));

    const double tick = moment / Input::momentsInTick;
    while (frames_.size() > 1 && static_cast<double>(frames_[1].tick) <= tick) dropFrame();
    const Frame& from = frames_.front();
    const Frame* to = frames_.size() > 1 ? &frames_[1] : nullptr;
    const double ticks = to ? static_cast<double>(to->tick - from.tick) : ticksInSnapshot(roomRate_);
    show(from, to, (tick - static_cast<double>(from.tick)) / ticks, ledger, audience);
}

void Timeline::show(const Frame& from, const Frame* to, double share, Ledger& ledger, Audience& audience) {
    const auto poseAfter = [to](const Actor& actor) {
        if (!to) {
            Figure guess{actor.figure.numbers, nullptr};
            guess.coast();
            return Pose::of(guess.numbers);
        }
        const auto next = std::partition_point(to->cast.begin(), to->cast.end(),
                                               [&](const Actor& each) { return each.id < actor.id; });
        return Pose::of((next != to->cast.end() && next->id == actor.id ? *next : actor).figure.numbers);
    };
    showing_.clear();
    forEachOfBoth(shown_, from.cast, [&](const Actor* old, const Actor* actor) {
        if (!actor) return audience.hide(old->id);
        const Numbers& numbers = actor->figure.numbers;
        if (!old && numbers[field::Key] != 0 && !ledger.player(numbers[field::Owner])) return;
        showing_.push_back(*actor);
        audience.show({actor->id, actor->figure,
                       Place::between(Pose::of(actor->figure.numbers), poseAfter(*actor), share), old == nullptr,
                       old ? actor->figure.differences(old->figure) : ~FieldMask{0}});
    });
    std::swap(shown_, showing_);
}

double Timeline::delay() const {
    if (frames_.empty()) return 0;
    // When news is late, the screen runs a little past it.
    return std::max(static_cast<double>(frames_.back().tick) / roomRate_ - playout_.position(), 0.0);
}

} // namespace limner::net
