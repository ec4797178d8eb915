#pragma once

#include "local_server.hpp"
#include "project/project.hpp"

namespace limner {

/// The limner-server of a JavaScript project. It serves the page's files, and hosts the rooms in server/.
class PageServer {
public:
    /// Throws an Error if it cannot start. If only the rooms are at fault, it prints that and starts without them.
    PageServer(const Project& project, std::filesystem::path site, int port);

    std::string address() const { return server_.value().address(); }
    bool roomsHaveFailed() const { return roomsHaveFailed_; }
    /// Forwards the server's output, and returns its exit status if it has ended.
    std::optional<os::ExitStatus> poll() { return server_.value().poll(); }
    /// Starts it again on the same port if the rooms read one of these files, and returns that file.
    std::optional<std::filesystem::path> restartFor(const std::vector<std::filesystem::path>& changed);

private:
    void start(int port);

    const Project& project_;
    std::filesystem::path site_;
    Listing roomFiles_;
    bool roomsHaveFailed_ = false;
    std::optional<LocalServer> server_;
};

} // namespace limner
