#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace limner {

/// Rate-limits reports in bounded memory. Each distinct message is delivered once. Similar messages share a token
/// bucket, so a fault whose message keeps changing cannot hide other faults.
class ReportLimiter {
public:
    /// `now` is in seconds.
    bool admit(std::string_view message, double now) {
        const std::size_t hash = std::hash<std::string_view>()(message);
        if (delivered_.contains(hash)) return false;
        if (!spendTokens(message, now)) {
            if (skipped_++ == 0) firstSkipTime_ = now;
            lastSkipped_ = message.substr(0, 200);
            return false;
        }
        if (delivered_.size() >= maxRemembered) delivered_.clear();
        delivered_.insert(hash);
        return true;
    }

    /// A summary of the skipped reports, once the first of them is five seconds old. Otherwise empty.
    std::string takeSummary(double now, const std::string& noun = "reports") {
        constexpr double delay = 5;
        if (skipped_ == 0 || now < firstSkipTime_ + delay) return {};
        return "skipped " + std::to_string(std::exchange(skipped_, 0)) + " more " + noun +
               ", which came too fast. The last was: " + lastSkipped_;
    }

private:
    struct Rate {
        double burst;
        double perSecond;
    };
    struct Bucket {
        double tokens = 1e9; // full
        double time = 0;

        Bucket& refill(Rate rate, double now) {
            tokens = std::min(rate.burst, tokens + (now - std::exchange(time, now)) * rate.perSecond);
            return *this;
        }
    };

    static constexpr Rate sameExceptNumbers{50, 0.2};
    static constexpr Rate sameTemplate{80, 1};
    static constexpr Rate anyMessage{400, 20};
    static constexpr std::size_t maxRemembered = 4096;

    static std::string withoutNumbers(std::string_view message) {
        std::string kind(message);
        std::erase_if(kind, [](char c) { return (c >= '0' && c <= '9') || c == '-' || c == '.'; });
        return kind;
    }

    /// The spaces and punctuation outside quotes. They identify a message's template, whatever values it holds.
    static std::string punctuationOf(std::string_view message) {
        std::string kind = "\n"; // so that it never equals a key from withoutNumbers()
        bool isQuoted = false;
        for (const char c : message) {
            isQuoted = isQuoted != (c == '"');
            if (!isQuoted && std::string_view(" \":;,()").find(c) != std::string_view::npos) kind += c;
        }
        return kind;
    }

    /// The broadest bucket is checked first, so a skipped message creates no bucket and cannot evict exhausted ones.
    bool spendTokens(std::string_view message, double now) {
        if (all_.refill(anyMessage, now).tokens < 1) return false;
        if (buckets_.size() >= maxRemembered) buckets_.clear();
        Bucket& wide = bucketFor(punctuationOf(message), sameTemplate, now);
        if (wide.tokens < 1) return false;
        Bucket& narrow = bucketFor(withoutNumbers(message), sameExceptNumbers, now);
        if (narrow.tokens < 1) return false;
        for (Bucket* bucket : {&all_, &wide, &narrow}) --bucket->tokens;
        return true;
    }

    Bucket& bucketFor(const std::string& kind, Rate rate, double now) {
        return buckets_[std::hash<std::string>()(kind)].refill(rate, now);
    }

    std::unordered_set<std::size_t> delivered_;
    std::unordered_map<std::size_t, Bucket> buckets_;
    Bucket all_;
    std::uint64_t skipped_ = 0;
    double firstSkipTime_ = 0;
    std::string lastSkipped_;
};

} // namespace limner
