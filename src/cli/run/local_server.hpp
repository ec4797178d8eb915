#pragma once

#include "process.hpp"

namespace limner {

/// 8080 if it is free, and otherwise 0. A page keeps its saves only for as long as it keeps its port.
int usualPort();

/// A program with a net::Server, which only this machine can reach.
class LocalServer {
public:
    /// Returns once it listens. Throws an Error if it does not, or an Interrupt.
    LocalServer(const std::vector<std::string>& words, const std::filesystem::path& folder, int port);
    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;
    ~LocalServer() { child_.stop(os::StopSignal::Interrupt); } // SIGTERM would have it drain, and say so

    int port() const { return port_; }
    /// With no scheme, as in "127.0.0.1:8080".
    std::string address() const;
    /// Passes on what it has printed, and tells whether it has ended.
    std::optional<os::ExitStatus> check();

private:
    os::Process child_;
    int port_ = 0;
};

} // namespace limner
