#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <utility>

// Limits that several threads may count against at once. Two that pass a check together can both overshoot it a little.
namespace limner::net {

/// A limit on how much of something is held at once. It may be one client's part of a total.
class Quota {
public:
    explicit Quota(std::size_t limit, std::shared_ptr<Quota> total = nullptr)
        : limit_(limit), total_(std::move(total)) {}

    std::size_t used() const { return used_.load(std::memory_order_relaxed); }

    /// The last quarter of the total is kept for those who hold little, so that a few cannot shut the rest out.
    bool hasRoomFor(std::size_t amount) const {
        const std::size_t wanted = used() + amount;
        if (wanted > limit_ || !total_) return wanted <= limit_;
        const bool holdsLittle = wanted <= std::max<std::size_t>(limit_ / 64, 1);
        return total_->used() + amount <= (holdsLittle ? total_->limit_ : total_->limit_ / 4 * 3);
    }
    /// Whether under half is in use, of both this and the total.
    bool isAmple() const { return used() < limit_ / 2 && (!total_ || total_->isAmple()); }

private:
    friend class Charge;

    /// Unsigned, so a decrease wraps round to the right result.
    void add(std::size_t change) {
        used_.fetch_add(change, std::memory_order_relaxed);
        if (total_) total_->add(change);
    }

    const std::size_t limit_;
    const std::shared_ptr<Quota> total_;
    std::atomic<std::size_t> used_ = 0;
};

/// An amount that counts against a Quota for as long as this lives. A Charge with no Quota is free.
class Charge {
public:
    Charge() = default;
    explicit Charge(std::shared_ptr<Quota> quota, std::size_t amount = 0) : quota_(std::move(quota)) { set(amount); }
    Charge(Charge&& other) noexcept : quota_(std::move(other.quota_)), amount_(std::exchange(other.amount_, 0)) {}
    Charge& operator=(Charge&& other) noexcept {
        std::swap(quota_, other.quota_);
        std::swap(amount_, other.amount_);
        return *this;
    }
    ~Charge() { set(0); }

    /// Sets the amount, even past the limit.
    void set(std::size_t amount) {
        if (quota_ && amount != amount_) quota_->add(amount - std::exchange(amount_, amount));
    }
    /// The same for a buffer that has already grown or shrunk. Returns false if it has grown past the limit. Only whole
    /// pages count, so a small buffer never touches the counters that threads share.
    bool setBytes(std::size_t bytes) {
        constexpr std::size_t page = 4096;
        const std::size_t amount = bytes / page * page;
        const bool fits = !quota_ || amount <= amount_ || quota_->hasRoomFor(amount - amount_);
        set(amount);
        return fits;
    }

private:
    std::shared_ptr<Quota> quota_;
    std::size_t amount_ = 0;
};

/// A leaky bucket, for costs that are known only once they are spent. Whoever has overspent waits until it has drained.
class Throttle {
public:
    /// `rate` is per second. `burst` may be spent at once.
    Throttle(double rate, double burst) : rate_(rate), burstTime_(burst / rate) {}

    void spend(double amount, double now) {
        const double from = std::max(paidAt_.load(std::memory_order_relaxed), now - burstTime_);
        paidAt_.store(from + amount / rate_, std::memory_order_relaxed);
    }
    bool isOverspent(double now) const { return paidAt_.load(std::memory_order_relaxed) > now; }

private:
    const double rate_;
    const double burstTime_;
    std::atomic<double> paidAt_ = -1e9;
};

} // namespace limner::net
