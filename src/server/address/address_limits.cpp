#include "address/address_limits.hpp"

namespace limner::net {

std::optional<Refusal> AddressLimits::connect(const IpAddress& address, Lease& lease, double now) {
    lease.reset();
    const std::scoped_lock lock(mutex_);
    if (accounts_.size() >= forgetAt_) forgetTheQuiet(now);
    const auto open = static_cast<double>(open_);
    const Account fresh{0, {std::max(open / 8, 5.0), 2 * open}, {std::max(open / 100, 1.0), open}};
    Account& account = accounts_.try_emplace(address.subscriber(), fresh).first->second;
    if (account.open >= open_) return Refusal::AddressConnections;
    if (!account.connections.spend(1, now)) return Refusal::AddressRate;
    ++account.open;
    lease = Lease(&account, {this});
    return std::nullopt;
}

bool AddressLimits::upgrade(const Lease& lease, double now) {
    const std::scoped_lock lock(mutex_);
    return !lease || lease->upgrades.spend(1, now);
}

std::size_t AddressLimits::size() const {
    const std::scoped_lock lock(mutex_);
    return accounts_.size();
}

void AddressLimits::Release::operator()(Account* account) const {
    const std::scoped_lock lock(limits->mutex_);
    --account->open;
}

// One whose allowances are full again is no different from a new one. Sweeping only when their number has doubled
// costs a constant for each, and needs no timer.
void AddressLimits::forgetTheQuiet(double now) {
    const auto open = static_cast<double>(open_);
    for (auto each = accounts_.begin(); each != accounts_.end();) {
        Account& account = each->second;
        const bool rested = account.connections.left(now) >= 2 * open && account.upgrades.left(now) >= open;
        each = account.open == 0 && rested ? accounts_.erase(each) : std::next(each);
    }
    forgetAt_ = std::max<std::size_t>(2 * accounts_.size(), 1024);
}

} // namespace limner::net
