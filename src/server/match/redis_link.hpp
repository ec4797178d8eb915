#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct redisContext; // NOLINT(readability-identifier-naming): the library's name

namespace limner::net::matching {

struct RedisAddress {
    std::string host{}; ///< Or the path of a Unix socket, which starts with a slash.
    int port = 6379;
    std::string user{};
    std::string password{};
    int database = 0;

    /// Reads redis://[[user]:password@]host[:port][/db]. Throws an Error that quotes none of it.
    static RedisAddress parse(std::string_view url);
};

/// One blocking connection to Redis. All of it throws Away, after which the link is of no more use.
class RedisLink {
public:
    /// A reply's strings and integers in order. An array in an array, or a nil, is an empty string.
    using Reply = std::vector<std::string>;

    /// In seconds, for the connection and for each read and write.
    static constexpr int patience = 1;

    explicit RedisLink(const RedisAddress& address);

    Reply call(const std::vector<std::string>& command);
    /// Sends a command whose reply listen() is to take.
    void post(const std::vector<std::string>& command);
    /// The next reply or published message, if it comes within about that long.
    std::optional<Reply> listen(int milliseconds);

private:
    void append(const std::vector<std::string>& command);
    void check(int status) const;

    std::unique_ptr<redisContext, void (*)(redisContext*)> context_;
};

} // namespace limner::net::matching
