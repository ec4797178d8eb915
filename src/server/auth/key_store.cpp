#include "auth/key_store.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

std::string whyEmpty(const KeySet& set) {
    return set.skipped.empty() ? "the JWT key set is empty" : "the JWT key set has no usable key: " + set.skipped;
}

} // namespace

KeyStore::KeyStore(KeySource source, ClaimRules rules, Log* log, KeyReloadTimes times)
    : source_(std::move(source)), rules_(std::move(rules)), log_(log), times_(times) {
    if (source_.isUrl() && rules_.audience.empty() && rules_.issuer.empty())
        throw Error("keys from a URL may sign other games' tokens too, so they need --jwt-audience or --jwt-issuer");
    const HttpDocument document = source_.read();
    text_ = document.body;
    keys_ = std::make_shared<const KeySet>(parse(text_));
    if (keys_->keys.empty()) throw Error(whyEmpty(*keys_));
    if (source_.canChange())
        thread_ = std::jthread([this, life = lifeOf(document)](const std::stop_token& stop) { watch(stop, life); });
}

std::shared_ptr<const KeySet> KeyStore::keys() const {
    const std::scoped_lock lock(mutex_);
    return keys_;
}

void KeyStore::reloadSoon() {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(reloadWanted_, true)) changed_.notify_one();
}

KeySet KeyStore::parse(const std::string& text) const {
    KeySet set = KeySet::parse(text);
    const auto isSecret = [](const auto& entry) { return entry.second.isSecret(); };
    if (source_.isUrl() && std::any_of(set.keys.begin(), set.keys.end(), isSecret))
        throw Error("the URL of the JWT keys must give public keys only: a JWKS, certificates or PEM");
    if (set.format == KeySet::Format::Certificates && rules_.audience.empty())
        throw Error("Firebase signs every project's tokens with the same keys, so they need --jwt-audience PROJECT_ID");
    return set;
}

/// Seconds until the source should be read again.
double KeyStore::lifeOf(const HttpDocument& document) const {
    return source_.isUrl() ? std::min(document.freshFor.value_or(times_.withoutMaxAge), times_.longestMaxAge) : 0;
}

void KeyStore::watch(const std::stop_token& stop, double life) {
    using Seconds = std::chrono::duration<double>;
    const double pause = source_.isUrl() ? times_.betweenFetches : times_.fileCheck;
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, stop, Seconds(pause), [] { return false; });
        if (life > pause) changed_.wait_for(lock, stop, Seconds(life - pause), [&] { return reloadWanted_; });
        if (stop.stop_requested()) return;
        reloadWanted_ = false;
        lock.unlock();
        life = reload(stop);
    }
}

double KeyStore::reload(const std::stop_token& stop) try {
    const HttpDocument document = source_.read(stop);
    if (document.body == text_ && problem_.empty()) return lifeOf(document);

    auto set = std::make_shared<const KeySet>(parse(document.body));
    // An error message that a script saved over public keys would otherwise become a secret that anybody can guess.
    if (set->format == KeySet::Format::Secret && keys()->format != KeySet::Format::Secret)
        throw Error("the JWT key is no longer in PEM or JSON; to change to a secret, restart the server");
    {
        const std::scoped_lock lock(mutex_);
        keys_ = set;
    }
    text_ = document.body;
    problem_.clear();
    // A well-formed set with no key is how a provider revokes its last one.
    if (set->keys.empty())
        log_->write(Log::Level::Error, "jwt_keys_empty", {{"message", whyEmpty(*set) + "; nobody can sign in"}});
    else
        log_->write(Log::Level::Info, "jwt_keys_reloaded", {{"keys", set->keys.size()}});
    return set->keys.empty() ? 0 : lifeOf(document);
} catch (const std::exception& error) {
    constexpr double reminderInterval = 60;
    if (!stop.stop_requested() && (problem_ != error.what() || serverTime() > problemLoggedAt_ + reminderInterval)) {
        problem_ = error.what();
        problemLoggedAt_ = serverTime();
        log_->write(Log::Level::Warning, "jwt_keys_kept", {{"message", problem_ + "; the old keys stay in use"}});
    }
    return 0;
}

} // namespace limner::net
