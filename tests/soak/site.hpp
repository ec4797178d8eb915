#pragma once

#include "flaky_proxy.hpp"
#include "support/process.hpp"

#include <chrono>
#include <thread>
#include <vector>

namespace limner::soak {

/// False if it has not held within 90 seconds, which is longer than a server keeps anything for a client.
template <class Condition>
bool comesTrue(Condition holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

/// One limner-server, which its players reach through a flaky proxy.
class Site {
public:
    FlakyProxy proxy;

    /// Returns once it is ready. This and the rest throw if the server fails.
    Site(const std::string& program, const std::string& redis, std::uint64_t seed, EventLog& eventLog);

    int port() const { return port_; }
    void sampleMemory();
    /// Prints the figures, and throws if the second half of the samples is above the first.
    void checkMemory() const;
    /// What it holds that it did not before the first player came. Empty for nothing.
    std::string leftovers() const;
    void stop();
    std::string log() const { return server_.output(); }

private:
    std::string get(const std::string& target) const;
    int openFiles() const;

    Process server_;
    int port_ = 0;
    int filesAtStart_ = 0;
    std::vector<double> kilobytes_;
};

} // namespace limner::soak
