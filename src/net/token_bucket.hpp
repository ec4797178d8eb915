#pragma once

#include <algorithm>

namespace limner::net {

/// A rate limit of `rate` per second, of which `burst` can be saved up. It starts full.
class TokenBucket {
public:
    TokenBucket(double rate, double burst) : rate_(rate), burst_(burst), left_(burst) {}

    double left(double now) {
        left_ = std::min(burst_, left_ + std::max(now - time_, 0.0) * rate_);
        time_ = now;
        return left_;
    }

    /// False, and nothing is spent, if there is not that much.
    bool spend(double amount, double now) {
        if (left(now) < amount) return false;
        left_ -= amount;
        return true;
    }

private:
    double rate_;
    double burst_;
    double left_;
    double time_ = 0;
};

} // namespace limner::net
