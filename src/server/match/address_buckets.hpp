#pragma once

#include "token_bucket.hpp"

#include <string>
#include <string_view>
#include <unordered_map>

namespace limner::net::matching {

/// Whether a client is on this machine, with no proxy to speak for it, as a load test is.
inline bool isLocal(std::string_view address) {
    return address.empty() || address.starts_with("127.") || address.starts_with("::ffff:127.") || address == "::1";
}

/// A TokenBucket for each address, in bounded memory.
class AddressBuckets {
public:
    static constexpr std::size_t maxAddresses = 100'000;

    AddressBuckets(double rate, double burst) : rate_(rate), burst_(burst), overflow_(rate, burst) {}

    TokenBucket& of(const std::string& address, double now) {
        if (now >= nextSweep_) {
            nextSweep_ = now + 5;
            for (auto each = all_.begin(); each != all_.end();)
                each = each->second.left(now) >= burst_ ? all_.erase(each) : std::next(each);
        }
        if (all_.size() >= maxAddresses && !all_.contains(address)) return overflow_;
        return all_.try_emplace(address, rate_, burst_).first->second;
    }

private:
    double rate_;
    double burst_;
    std::unordered_map<std::string, TokenBucket> all_;
    TokenBucket overflow_; // shared by the addresses that do not fit
    double nextSweep_ = 0;
};

} // namespace limner::net::matching
