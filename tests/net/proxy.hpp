#pragma once

#include "net/rig.hpp"

#include <atomic>
#include <thread>

namespace limner::net {

/// A TCP proxy on loopback, with a thread of its own, that delays all that it carries by seeded amounts.
class Proxy {
public:
    Proxy(int serverPort, Conditions conditions, std::uint64_t seed);
    Proxy(const Proxy&) = delete;
    Proxy& operator=(const Proxy&) = delete;
    ~Proxy();

    std::string address() const { return "ws://127.0.0.1:" + std::to_string(port_); }

    std::atomic<bool> dropsAll = false; ///< Bytes and closes alike, so that neither end is told.
    std::atomic<int> connections = 0;

private:
    void carry(int serverPort, Conditions conditions, std::uint64_t seed);

    int listener_;
    int port_ = 0;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

/// In seconds.
double steadyTime();

} // namespace limner::net
