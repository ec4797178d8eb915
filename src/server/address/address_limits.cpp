#include "address/address_limits.hpp"

#include "limits.hpp"

namespace limner::net {

std::optional<Refusal> AddressLimits::connect(const IpAddress& address, Lease& lease, double now) {
    lease.reset();
    const std::scoped_lock lock(mutex_);
    if (records_.size() >= forgetAt_) forgetIdle(now);
    const auto open = static_cast<double>(open_);
    const Record fresh{0, {std::max(open / 8, 5.0), 2 * open}, {std::max(open / 100, 1.0), open}};
    Record& record = records_.try_emplace(address.subscriber(), fresh).first->second;
    if (!record.account) record.account = std::make_shared<Account>(totals_, Limits::scaleFor(open_));
    if (record.open >= open_) return Refusal::AddressConnections;
    if (!record.connections.spend(1, now)) return Refusal::AddressRate;
    ++record.open;
    lease = Lease(&record, {this});
    return std::nullopt;
}

bool AddressLimits::upgrade(const Lease& lease, double now) {
    const std::scoped_lock lock(mutex_);
    return !lease || lease->upgrades.spend(1, now);
}

AccountPtr AddressLimits::accountOf(const Lease& lease) const {
    return lease ? lease->account : std::make_shared<Account>(totals_);
}

std::size_t AddressLimits::size() const {
    const std::scoped_lock lock(mutex_);
    return records_.size();
}

void AddressLimits::Release::operator()(Record* record) const {
    const std::scoped_lock lock(limits->mutex_);
    --record->open;
}

// A record with no charges and full buckets equals a new one, so it can be dropped. Sweeping only when the number of
// records has doubled takes amortised constant time, and needs no timer.
void AddressLimits::forgetIdle(double now) {
    const auto open = static_cast<double>(open_);
    for (auto each = records_.begin(); each != records_.end();) {
        Record& record = each->second;
        const bool rested = record.connections.left(now) >= 2 * open && record.upgrades.left(now) >= open;
        each = record.open == 0 && record.account.use_count() == 1 && rested ? records_.erase(each) : std::next(each);
    }
    forgetAt_ = std::max<std::size_t>(2 * records_.size(), 1024);
}

} // namespace limner::net
