#include "host/replicated_entity.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner::net {
namespace {

// In samples: enough for the inputs of a stall at 240 a second, or for its uploads.
constexpr std::size_t longestPath = 160;
constexpr std::size_t longestUploadedPath = 16;

} // namespace

void ReplicatedEntity::captureNumbers() {
    const int role = bodyOf != 0 ? EntityState::bodyFlag : isShot ? EntityState::shotFlag : 0;
    if (component) live.captureNumbers(*component, *shared, role);
}

void ReplicatedEntity::extendPath(double time) {
    if (path.size() >= (clientOwned ? longestUploadedPath : longestPath)) path.pop_back();
    path.push_back({time, live.numbers});
}

bool ReplicatedEntity::hasEnded() const {
    if (clientOwned) return removing && since != 0 && path.size() <= 1;
    if (component) return false;
    return !isShot || !playout || path.empty() || (since != 0 && playout->position() >= path.back().time);
}

bool ReplicatedEntity::isEarly() const {
    return isShot && since == 0 && playout && !path.empty() && playout->position() < path[0].time;
}

Numbers ReplicatedEntity::paced() {
    if (!playout || path.empty()) return live.numbers;
    const double time = playout->position();
    const auto next =
        std::partition_point(path.begin() + 1, path.end(), [time](const Sample& s) { return s.time <= time; });
    path.erase(path.begin(), next - 1);
    // When no samples are left to play, changes that the room has made since the last one must show too.
    if (path.size() == 1) return path[0].numbers = live.numbers;

    Numbers numbers = path[0].numbers;
    if (time <= path[0].time) return numbers;
    const Pose pose =
        Pose::of(numbers).towards(Pose::of(path[1].numbers), (time - path[0].time) / (path[1].time - path[0].time));
    numbers[field::X] = pose.x;
    numbers[field::Y] = pose.y;
    numbers[field::Angle] = pose.angle;
    return numbers;
}

// Dead reckoning. Pacing and rounding would otherwise change the step of a shot in most snapshots of a straight flight.
void ReplicatedEntity::keepCourse(const Numbers& before) {
    EntityState expected{before};
    expected.extrapolate();
    const auto distance = [&](int x, int y) {
        return std::abs(double(shown.numbers[x]) - expected.numbers[x]) +
               std::abs(double(shown.numbers[y]) - expected.numbers[y]);
    };
    const double step = std::abs(double(before[field::StepX])) + std::abs(double(before[field::StepY]));
    if (distance(field::StepX, field::StepY) > 2 || distance(field::X, field::Y) > std::max(step * 3 / 4, 1.0)) return;
    for (const int index : {field::StepX, field::StepY, field::X, field::Y})
        shown.numbers[index] = expected.numbers[index];
}

EntityState ReplicatedEntity::advance(std::uint64_t snapshot) {
    captureNumbers();
    if (component) live.captureRecord(*component, *shared);
    EntityState before = std::exchange(shown, {paced(), live.text, live.clip, live.named});
    const bool isNew = since == 0;
    if (isNew) since = snapshot;
    if (!isShot || !playout)
        shown.stepFrom(isNew ? shown.numbers : before.numbers);
    else if (!isNew)
        keepCourse(before.numbers);
    past[snapshot % remembered] = {Pose::of(shown.numbers), shown.has(EntityState::hiddenFlag)};
    return before;
}

} // namespace limner::net
