#pragma once

#include "child_process.hpp"

namespace limner {

/// 8080 if it is free, and otherwise 0. A fixed port is preferred because a page's saves belong to its origin.
int defaultPort();

/// A child process that runs a net::Server on the loopback address.
class LocalServer {
public:
    /// Returns once the server listens. Throws an Error if it never does, or an os::Interrupt.
    LocalServer(const std::vector<std::string>& arguments, const std::filesystem::path& folder, int port);
    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;
    ~LocalServer() { process_.stop(os::StopSignal::Interrupt); } // Terminate would make it drain, and log that

    int port() const { return port_; }
    /// With no scheme, as in "127.0.0.1:8080".
    std::string address() const;
    /// Forwards the server's output, and returns its exit status if it has ended.
    std::optional<os::ExitStatus> poll();

private:
    os::Process process_;
    int port_ = 0;
};

} // namespace limner
