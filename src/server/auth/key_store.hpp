#pragma once

#include "auth/claims.hpp"
#include "auth/key_set.hpp"
#include "auth/key_source.hpp"
#include "log.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace limner::net {

/// When keys are read again, in seconds. docs/sign-in.md states these.
struct KeyReloadTimes {
    double fileCheck = 1;
    double betweenFetches = 10; ///< The shortest time between fetches, whatever causes them.
    double withoutMaxAge = 600;
    double longestMaxAge = 86400;
};

/// The current keys. A thread of its own reloads them, so no caller waits for a disk or the network.
class KeyStore {
public:
    /// Waits for the first reading, and throws an Error if that gives no key that is safe to use under the rules.
    /// The log may be null if the source cannot change, and must outlive the store.
    KeyStore(KeySource source, ClaimRules rules, Log* log, KeyReloadTimes times = {});

    std::shared_ptr<const KeySet> keys() const;
    /// Asks for a reload as soon as the rate allows, because a token has named a key that the set lacks.
    void reloadSoon();

private:
    KeySet parse(const std::string& text) const;
    double lifeOf(const HttpDocument& document) const;
    void watch(const std::stop_token& stop, double life);
    double reload(const std::stop_token& stop);

    const KeySource source_;
    const ClaimRules rules_;
    Log* const log_;
    const KeyReloadTimes times_;

    // Only the reloading thread uses these.
    std::string text_; // that the keys were parsed from
    std::string problem_;
    double problemLoggedAt_ = 0;

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::shared_ptr<const KeySet> keys_;
    bool reloadWanted_ = false;
    std::jthread thread_;
};

} // namespace limner::net
