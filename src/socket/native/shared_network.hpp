#pragma once

#include "client/network.hpp"

namespace limner::net {

/// The desktop's network for a program that is many clients at once. Its sockets ask the system for news only in
/// runOnce(), and so once for them all.
class SharedNetwork {
public:
    /// Waits a little for its sockets' goodbyes.
    virtual ~SharedNetwork() = default;

    /// One client's, which must end before this does.
    virtual std::unique_ptr<Network> newNetwork() = 0;
    /// Does what the system is ready for, and calls Network::wake of each extension that has news.
    virtual void runOnce() = 0;
    /// As Network::now().
    virtual double now() = 0;
};

std::unique_ptr<SharedNetwork> openSharedNetwork();

} // namespace limner::net
