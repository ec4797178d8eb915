#pragma once

#include "support/desktop.hpp"

#include <limner/net/server.hpp>

#include <gtest/gtest.h>

#include <thread>

namespace limner {

/// A server on a thread of its own.
class Hosted {
public:
    explicit Hosted(const std::function<void(net::Server&)>& addGames) {
        addGames(server_);
        thread_ = std::thread([this] { server_.run(); });
        EXPECT_TRUE(eventually([this] { return server_.port() != 0; }));
    }
    Hosted(const Hosted&) = delete;
    Hosted& operator=(const Hosted&) = delete;
    ~Hosted() {
        server_.stop();
        thread_.join();
    }

    std::string address() const { return "127.0.0.1:" + std::to_string(server_.port()); }

private:
    net::Server server_{{.port = 0}};
    std::thread thread_;
};

} // namespace limner
