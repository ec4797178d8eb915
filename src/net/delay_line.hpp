#pragma once

#include <limner/random.hpp>

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

namespace limner::net {

/// One direction of a slow link. Like TCP it keeps the order, so a late item holds up those behind it.
template <class Item>
class DelayLine {
public:
    /// Each item takes `delay` seconds, give or take up to `jitter`.
    DelayLine(double delay, double jitter, std::uint64_t seed) : delay_(delay), jitter_(jitter), random_(seed) {}
    /// One direction of what --lag asks for: a round trip of `ms` milliseconds, give or take a fifth.
    static DelayLine forLag(int ms, std::uint64_t seed) { return {ms / 2000.0, ms / 10000.0, seed}; }

    void push(Item item, double now) {
        const double due = now + delay_ + random_.range(-jitter_, jitter_);
        items_.emplace_back(items_.empty() ? due : std::max(due, items_.back().first), std::move(item));
    }

    std::optional<Item> pop(double now) {
        if (items_.empty() || items_.front().first > now) return std::nullopt;
        std::optional<Item> item = std::move(items_.front().second);
        items_.pop_front();
        return item;
    }

    /// When the next item is due.
    std::optional<double> due() const { return items_.empty() ? std::nullopt : std::optional(items_.front().first); }

private:
    double delay_;
    double jitter_;
    Random random_;
    std::deque<std::pair<double, Item>> items_;
};

} // namespace limner::net
