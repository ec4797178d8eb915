#pragma once

#include "escapes.hpp"
#include "match/redis_link.hpp"
#include "support/process.hpp"

#include <chrono>
#include <stdexcept>
#include <thread>

namespace limner::net::matching {

template <class Condition>
bool comesTrue(Condition condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

/// A real Redis that saves nothing, on a Unix socket of its own.
struct RedisServer {
    static constexpr const char* password = "open sesame";

    /// Afresh, and empty.
    void start() {
        process.reset();
        process = std::make_unique<Process>(std::vector<std::string>{"redis-server", "--port", "0", "--unixsocket",
                                                                     scratch.path("redis"), "--save", "",
                                                                     "--requirepass", password});
        const auto isReady = [&] { return process->output().find("eady to accept") != std::string::npos; };
        comesTrue([&] { return process->status() || isReady(); });
        if (!isReady()) throw std::runtime_error("redis-server did not start: " + process->output());
    }
    std::string url(std::string_view secret = password) const {
        return "redis://:" + percentEncoded(secret) + '@' + percentEncoded(scratch.path("redis")) + "/3";
    }
    RedisLink::Reply call(const std::vector<std::string>& command) const {
        return RedisLink(RedisAddress::parse(url())).call(command);
    }

    Scratch scratch;
    std::unique_ptr<Process> process;
};

} // namespace limner::net::matching
