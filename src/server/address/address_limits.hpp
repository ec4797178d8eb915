#pragma once

#include "address/ip_address.hpp"
#include "counters.hpp"
#include "host/account.hpp"
#include "token_bucket.hpp"

#include <map>
#include <memory>
#include <mutex>

namespace limner::net {

/// The limits on each subscriber's use of the server. Any thread may use it.
class AddressLimits {
    struct Record;
    struct Release {
        AddressLimits* limits;
        void operator()(Record* record) const;
    };

public:
    /// One open connection, which counts for as long as this lives.
    using Lease = std::unique_ptr<Record, Release>;

    /// The other limits follow from how many connections each may have open.
    explicit AddressLimits(std::size_t open, ServerTotals totals = ServerTotals())
        : open_(open), totals_(std::move(totals)) {}

    /// Fills in `lease`, or else says why not.
    std::optional<Refusal> connect(const IpAddress& address, Lease& lease, double now);
    /// Whether the connection may become a WebSocket. Those have a lower rate limit, since each may leave a seat held.
    bool upgrade(const Lease& lease, double now);
    /// The account of the lease's address. A connection that needs no lease gets an account of its own.
    AccountPtr accountOf(const Lease& lease) const;
    /// How many subscribers it remembers.
    std::size_t size() const;

private:
    struct Record {
        std::size_t open = 0;
        TokenBucket connections;
        TokenBucket upgrades;
        AccountPtr account{};
    };

    void forgetIdle(double now);

    std::size_t open_;
    mutable std::mutex mutex_;
    ServerTotals totals_;
    std::map<IpAddress, Record> records_;
    std::size_t forgetAt_ = 0; // a number of records
};

} // namespace limner::net
