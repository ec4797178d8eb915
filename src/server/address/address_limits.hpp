#pragma once

#include "address/ip_address.hpp"
#include "allowance.hpp"
#include "tally.hpp"

#include <map>
#include <memory>
#include <mutex>

namespace limner::net {

/// What each subscriber may have of the server. Any thread may use it.
class AddressLimits {
    struct Account;
    struct Release {
        AddressLimits* limits;
        void operator()(Account* account) const;
    };

public:
    /// One open connection, which counts for as long as this lives.
    using Lease = std::unique_ptr<Account, Release>;

    /// The rates follow from how many connections each may have open.
    explicit AddressLimits(std::size_t open) : open_(open) {}

    /// Fills in `lease`, or else says why not.
    std::optional<Refusal> connect(const IpAddress& address, Lease& lease, double now);
    /// Whether the connection may become a WebSocket. Those are rationed harder, since each may take a seat that is
    /// then held for it.
    bool upgrade(const Lease& lease, double now);
    /// How many subscribers it remembers.
    std::size_t size() const;

private:
    struct Account {
        std::size_t open = 0;
        Allowance connections;
        Allowance upgrades;
    };

    void forgetTheQuiet(double now);

    std::size_t open_;
    mutable std::mutex mutex_;
    std::map<IpAddress, Account> accounts_;
    std::size_t forgetAt_ = 0; // a number of accounts
};

} // namespace limner::net
