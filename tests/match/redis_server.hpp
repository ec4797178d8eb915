#pragma once

#include "escapes.hpp"
#include "match/redis_link.hpp"
#include "match/waiting.hpp"
#include "support/process.hpp"

#include <stdexcept>

namespace limner::net::matching {

/// A real Redis that saves nothing, on a Unix socket of its own.
struct RedisServer {
    static constexpr const char* password = "open sesame";

    /// Afresh, and empty.
    void start(std::vector<std::string> flags = {}) {
        process.reset();
        // Redis 8 does not start in a locale that is not installed.
        flags.insert(flags.begin(), {"env", "LC_ALL=C", "redis-server", "--port", "0", "--unixsocket",
                                     scratch.path("redis"), "--save", "", "--requirepass", password});
        process = std::make_unique<Process>(std::move(flags));
        const auto isReady = [&] { return process->output().find("eady to accept") != std::string::npos; };
        comesTrue([&] { return process->status() || isReady(); });
        if (!isReady()) throw std::runtime_error("redis-server did not start: " + process->output());
    }
    std::string url(std::string_view secret = password, const std::string& user = {}) const {
        return "redis://" + user + ':' + percentEncoded(secret) + '@' + percentEncoded(scratch.path("redis")) + "/3";
    }
    RedisLink::Reply call(const std::vector<std::string>& command) const {
        return RedisLink(RedisAddress::parse(url())).call(command);
    }

    Scratch scratch;
    std::unique_ptr<Process> process;
};

} // namespace limner::net::matching
