#pragma once

#include "client/network.hpp"

namespace limner::net {

/// The desktop's network for a program that is many clients at once. Its sockets are polled together, in runOnce().
class SharedNetwork {
public:
    /// Waits briefly for the sockets' close handshakes.
    virtual ~SharedNetwork() = default;

    /// A network for one client. It must be destroyed before this object.
    virtual std::unique_ptr<Network> newNetwork() = 0;
    /// Polls for I/O, and calls Network::wake for each network that has a new message or a closed socket.
    virtual void runOnce() = 0;
    /// As Network::now().
    virtual double now() = 0;
};

std::unique_ptr<SharedNetwork> openSharedNetwork();

} // namespace limner::net
