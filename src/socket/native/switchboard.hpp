#pragma once

#include "client/network.hpp"

namespace limner::net {

/// The desktop's network for a program that is many clients at once. Its sockets ask the system for news only in
/// turn(), and so once for them all.
class Switchboard {
public:
    /// Waits a little for its sockets' goodbyes.
    virtual ~Switchboard() = default;

    /// One client's, which must end before this does.
    virtual std::unique_ptr<Network> extension() = 0;
    /// Does what the system is ready for, and calls Network::wake of each extension that has news.
    virtual void turn() = 0;
    /// As Network::now().
    virtual double now() = 0;
};

std::unique_ptr<Switchboard> openSwitchboard();

} // namespace limner::net
