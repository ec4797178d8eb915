#include "separation.hpp"

#include "aabb.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace limner {
namespace {

/// The share of an overlap by which a disc is pushed in a tick.
constexpr double stiffness = 0.3;
/// Discs are this much larger than their agents, so that one slows down before it touches another.
constexpr double lookAhead = 1.3;
/// The share of its blocked speed with which a disc goes round another.
constexpr double sideStep = 0.5;
/// The share of the rest of its speed that a disc gives up behind another, which lets a crowd come to rest.
constexpr double braking = 0.7;
/// In a pile, a disc meets only this many in each row of cells, so that the cost stays linear.
constexpr std::uint32_t maxMetInRow = 12;
/// How many cells a disc looks each way. It limits only one that is that many times the average size.
constexpr double maxCellsEachWay = 32;

std::int64_t cellOf(double coordinate) {
    return static_cast<std::int64_t>(std::floor(coordinate));
}

} // namespace

// Neighbours in a row are neighbours in the table, so a row of cells is one run of discs.
std::uint32_t CrowdSeparation::bucketAt(Point point) const {
    return static_cast<std::uint32_t>(cellOf(point.x * perCell_)) +
           static_cast<std::uint32_t>(cellOf(point.y * perCell_)) * stride_;
}

void CrowdSeparation::sortIntoBuckets(std::span<const Agent> agents) {
    std::uint32_t count = 0;
    double sum = 0;
    double largest = 0;
    double smallest = Aabb::infinity;
    for (const Agent& agent : agents) {
        if (agent.radius == 0) continue;
        ++count;
        sum += agent.radius * lookAhead;
        largest = std::max(largest, agent.radius);
        smallest = std::min(smallest, agent.radius);
    }
    discs_.resize(count);
    if (count == 0) return;
    sameSize_ = largest == smallest;
    perCell_ = 1 / std::max(2 * sum / count, 0.001);
    mask_ = std::bit_ceil(std::max(2 * count, 256U)) - 1;
    stride_ = static_cast<std::uint32_t>(0.618034 * mask_) | 1;

    starts_.assign(mask_ + 2, 0);
    for (const Agent& agent : agents)
        if (agent.radius != 0) ++starts_[bucketAt(agent.at) & mask_];
    for (std::uint32_t bucket = 1; bucket < starts_.size(); ++bucket) starts_[bucket] += starts_[bucket - 1];
    for (std::uint32_t i = 0; i < agents.size(); ++i) {
        const Agent& agent = agents[i];
        if (agent.radius == 0) continue;
        const double speed = std::sqrt(dot(agent.velocity, agent.velocity));
        const Point heading = speed > 0 ? agent.velocity * (1 / speed) : Point{};
        discs_[--starts_[bucketAt(agent.at) & mask_]] = {agent.at, agent.radius * lookAhead, heading, agent.velocity,
                                                         {},       agent.remaining,          0,       i};
    }
}

void CrowdSeparation::meet(Disc& a, Disc& b, Point gap) {
    const double distance = std::sqrt(dot(gap, gap));
    const double reach = (a.radius + b.radius) / lookAhead;
    constexpr double goldenAngle = 2.399963229728653; // spreads those that are on one spot evenly
    const Point normal =
        distance > 1e-9 ? gap * (1 / distance) : trig::direction(goldenAngle * (a.agent + 2 * b.agent));
    const double overlap = reach - distance;
    const bool isBehind = std::pair(a.remaining, a.agent) > std::pair(b.remaining, b.agent);
    Disc& yielder = isBehind ? a : b;
    const Point ahead = isBehind ? normal : -normal;
    yielder.push = yielder.push - ahead * (std::max(overlap, 0.0) * stiffness);

    const bool opposed = dot(a.heading, b.heading) < 0;
    const double firmness = std::min(1 + overlap / (reach * (lookAhead - 1)), 1.0);
    const double into = std::max(dot(yielder.velocity, ahead), 0.0) * firmness;
    yielder.velocity = yielder.velocity - ahead * into;
    yielder.brake = std::max(yielder.brake, dot(yielder.heading, ahead) * firmness * braking);
    const Point right{-ahead.y, ahead.x};
    const bool isNearTarget = std::min(a.remaining, b.remaining) < 2 * reach;
    if (opposed && !isNearTarget) yielder.push = yielder.push + right * into; // it lets the other pass

    // A queue spreads round its target: each goes round the one ahead, until there is one on either side.
    const bool goesRight = dot(yielder.heading, right) > 0;
    if (dot(yielder.heading, ahead) > -0.3 && firmness > 0.5)
        (goesRight ? yielder.isBlockedLeft : yielder.isBlockedRight) = true;
    if (!opposed && !isNearTarget) yielder.aside = yielder.aside + right * ((goesRight ? sideStep : -sideStep) * into);
}

// The larger of two discs handles their meeting, since only it looks far enough.
void CrowdSeparation::meetRange(std::uint32_t index, std::uint32_t first, std::uint32_t end) {
    Disc& own = discs_[index];
    if (sameSize_) first = std::max(first, index + 1);
    const std::uint32_t most = maxMetInRow * static_cast<std::uint32_t>(std::min(own.radius * perCell_, 8.0) * 2 + 1);
    if (end > first + most) {
        first = std::clamp(index, first, end - most);
        end = first + most;
    }
    for (std::uint32_t i = first; i < end; ++i) {
        Disc& other = discs_[i];
        const Point gap = other.at - own.at;
        const double reach = own.radius + other.radius;
        if (dot(gap, gap) < reach * reach && (other.radius < own.radius || (other.radius == own.radius && i > index)))
            meet(own, other, gap);
    }
}

void CrowdSeparation::apply(std::span<Agent> agents) {
    sortIntoBuckets(agents);
    for (std::uint32_t index = 0; index < discs_.size(); ++index) {
        const Point at = discs_[index].at * perCell_;
        const double range = std::min(2 * discs_[index].radius * perCell_, maxCellsEachWay);
        const std::int64_t left = cellOf(at.x - range);
        const auto length = static_cast<std::uint32_t>(cellOf(at.x + range) - left + 1);
        for (std::int64_t y = cellOf(at.y - range), bottom = cellOf(at.y + range); y <= bottom; ++y) {
            const std::uint32_t first =
                (static_cast<std::uint32_t>(left) + static_cast<std::uint32_t>(y) * stride_) & mask_;
            const std::uint32_t end = std::min(first + length, mask_ + 1);
            meetRange(index, starts_[first], starts_[end]);
            if (end < first + length) meetRange(index, 0, starts_[first + length - end]);
        }
    }
    for (const Disc& disc : discs_) {
        Agent& agent = agents[disc.agent];
        agent.velocity = disc.velocity * (1 - disc.brake) + disc.push;
        if (!disc.isBlockedLeft || !disc.isBlockedRight) agent.velocity = agent.velocity + disc.aside;
        agent.crowded = disc.push != Point{};
    }
}

} // namespace limner
