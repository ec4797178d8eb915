#pragma once

#include "outbound/outbound_stream.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct redisReader; // NOLINT(readability-identifier-naming): the library's name

namespace limner::net::matching {

struct RedisAddress {
    Destination destination{.port = 6379};
    std::string user{};
    std::string password{};
    int database = 0;

    /// Reads redis[s]://[[user]:password@]host[:port][/db]. Throws an Error that quotes none of it.
    static RedisAddress parse(std::string_view url);
};

/// One blocking connection to Redis. All of it throws DirectoryUnavailable, after which the link is of no more use.
/// hiredis only encodes commands and parses replies, since the version in Debian 12 has no TLS.
class RedisLink {
public:
    /// A reply's strings and integers in order. An array in an array, or a nil, is an empty string.
    using Reply = std::vector<std::string>;

    /// For the connection, and for each command and reply.
    static constexpr std::chrono::seconds timeout{1};

    /// A stop ends any wait at once.
    explicit RedisLink(const RedisAddress& address, std::stop_token stop = {});

    Reply call(const std::vector<std::string>& command);
    /// Sends a command whose reply listen() is to take.
    void post(const std::vector<std::string>& command);
    /// The next reply or published message, if it comes within about that long.
    std::optional<Reply> listen(std::chrono::milliseconds wait);

private:
    std::unique_ptr<OutboundStream> stream_;
    std::unique_ptr<redisReader, void (*)(redisReader*)> reader_;
};

} // namespace limner::net::matching
