#include "match/redis_link.hpp"

#include "http/url.hpp"
#include "match/directory.hpp"

// Its strings end in flexible arrays, which are C's.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#include <hiredis/hiredis.h>
#pragma GCC diagnostic pop
#include <poll.h>

#include <cerrno>
#include <charconv>

namespace limner::net::matching {
namespace {

/// Redis has answered with an error.
struct Refusal : Away {
    using Away::Away;
};

[[noreturn]] void malformed(const std::string& cause) {
    throw Error("the address of Redis " + cause + "; expected redis://[:password@]host[:port][/db]");
}

int wholeIn(std::string_view text, int least, int most, const char* what) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < least || value > most)
        malformed(std::string("has a bad ") + what);
    return value;
}

std::string unescaped(std::string_view text) {
    if (auto decoded = percentDecoded(text)) return *decoded;
    malformed("has a % that is not written as %25");
}

std::string wordOf(const redisReply& reply) {
    if (reply.type == REDIS_REPLY_INTEGER) return std::to_string(reply.integer);
    return reply.str ? std::string(reply.str, reply.len) : std::string();
}

RedisLink::Reply takeReply(void* raw) {
    const std::unique_ptr<redisReply, void (*)(void*)> reply(static_cast<redisReply*>(raw), freeReplyObject);
    if (reply->type == REDIS_REPLY_ERROR) throw Refusal("Redis says: " + wordOf(*reply).substr(0, 200));
    if (reply->type != REDIS_REPLY_ARRAY) return {wordOf(*reply)};
    RedisLink::Reply words;
    words.reserve(reply->elements);
    for (const redisReply* each : std::span(reply->element, reply->elements)) words.push_back(wordOf(*each));
    return words;
}

constexpr timeval redisTimeout{RedisLink::patience, 0};

} // namespace

RedisAddress RedisAddress::parse(std::string_view url) {
    constexpr std::string_view scheme = "redis://";
    if (!url.starts_with(scheme)) malformed("does not start with redis://");
    url.remove_prefix(scheme.size());

    RedisAddress address;
    if (const std::size_t at = url.rfind('@'); at != std::string_view::npos) {
        std::string_view secret = url.substr(0, at);
        if (secret.find(':') != std::string_view::npos) address.user = unescaped(takeUntil(secret, ":"));
        address.password = unescaped(secret);
        url.remove_prefix(at + 1);
    }
    std::string_view place = takeUntil(url, "/");
    if (!url.empty()) address.database = wholeIn(url, 0, 1'000'000, "database");
    if (const std::size_t colon = place.rfind(':'); colon != std::string_view::npos && !place.ends_with(']')) {
        address.port = wholeIn(place.substr(colon + 1), 1, 65535, "port");
        place = place.substr(0, colon);
    }
    if (place.starts_with('[') && place.ends_with(']')) place = place.substr(1, place.size() - 2);
    address.host = unescaped(place);
    if (address.host.empty()) malformed("has no host");
    return address;
}

RedisLink::RedisLink(const RedisAddress& address)
    : context_(address.host.starts_with('/')
                   ? redisConnectUnixWithTimeout(address.host.c_str(), redisTimeout)
                   : redisConnectWithTimeout(address.host.c_str(), address.port, redisTimeout),
               redisFree) {
    if (!context_) throw std::bad_alloc();
    if (context_->err) throw Away("cannot connect to Redis: " + std::string(context_->errstr));
    check(redisSetTimeout(context_.get(), redisTimeout));
    try {
        if (!address.user.empty())
            call({"AUTH", address.user, address.password});
        else if (!address.password.empty())
            call({"AUTH", address.password});
    } catch (const Refusal&) {
        throw Away("Redis refuses the password"); // its own words may quote it
    }
    if (address.database != 0) call({"SELECT", std::to_string(address.database)});
}

void RedisLink::check(int status) const {
    if (status == REDIS_OK) return;
    if (context_->err == REDIS_ERR_IO && errno == EAGAIN) throw Away("Redis does not answer");
    throw Away("the connection to Redis has failed: " + std::string(context_->errstr));
}

void RedisLink::append(const std::vector<std::string>& command) {
    std::vector<const char*> words;
    std::vector<std::size_t> sizes;
    for (const std::string& word : command) {
        words.push_back(word.data());
        sizes.push_back(word.size());
    }
    check(redisAppendCommandArgv(context_.get(), static_cast<int>(words.size()), words.data(), sizes.data()));
}

RedisLink::Reply RedisLink::call(const std::vector<std::string>& command) {
    append(command);
    void* reply = nullptr;
    check(redisGetReply(context_.get(), &reply));
    return takeReply(reply);
}

void RedisLink::post(const std::vector<std::string>& command) {
    append(command);
    for (int done = 0; !done;) check(redisBufferWrite(context_.get(), &done));
}

std::optional<RedisLink::Reply> RedisLink::listen(int milliseconds) {
    for (;;) {
        void* reply = nullptr;
        check(redisGetReplyFromReader(context_.get(), &reply));
        if (reply) return takeReply(reply);
        pollfd wanted{context_->fd, POLLIN, 0};
        if (poll(&wanted, 1, milliseconds) <= 0) return std::nullopt;
        check(redisBufferRead(context_.get()));
    }
}

} // namespace limner::net::matching
