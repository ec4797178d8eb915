#include "match/redis_link.hpp"

#include "match/directory.hpp"
#include "native/url.hpp"

// hiredis uses flexible array members, which are not standard C++.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#include <hiredis/hiredis.h>
#pragma GCC diagnostic pop

#include <charconv>

namespace limner::net::matching {
namespace {

/// Redis has answered with an error.
struct ErrorReply : DirectoryUnavailable {
    using DirectoryUnavailable::DirectoryUnavailable;
};

[[noreturn]] void malformed(const std::string& cause) {
    throw Error("the address of Redis " + cause + "; expected redis[s]://[[user]:password@]host[:port][/db]");
}

int databaseIn(std::string_view text) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < 0) malformed("has a bad database");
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
    if (reply->type == REDIS_REPLY_ERROR) throw ErrorReply("Redis says: " + wordOf(*reply).substr(0, 200));
    if (reply->type != REDIS_REPLY_ARRAY) return {wordOf(*reply)};
    RedisLink::Reply words;
    words.reserve(reply->elements);
    for (const redisReply* each : std::span(reply->element, reply->elements)) words.push_back(wordOf(*each));
    return words;
}

/// Turns the stream's errors into DirectoryUnavailable.
template <class Work>
auto onStream(Work work) try {
    return work();
} catch (const OutboundStream::Timeout&) {
    throw DirectoryUnavailable("Redis does not answer");
} catch (const Error& error) {
    throw DirectoryUnavailable("the connection to Redis has failed: " + std::string(error.what()));
}

} // namespace

RedisAddress RedisAddress::parse(std::string_view url) {
    const bool secure = url.starts_with("rediss://");
    if (!secure && !url.starts_with("redis://")) malformed("does not start with redis:// or rediss://");
    const std::string_view scheme = takeUntil(url, "/");
    url.remove_prefix(1);

    // The credentials are split off first, since passwords are often pasted with an @ or a / that is not escaped.
    RedisAddress address;
    if (const std::size_t at = url.rfind('@'); at != std::string_view::npos) {
        std::string_view secret = url.substr(0, at);
        if (secret.find(':') != std::string_view::npos) address.user = unescaped(takeUntil(secret, ":"));
        address.password = unescaped(secret);
        url.remove_prefix(at + 1);
    }
    const std::optional<Url> parsed = Url::parse(std::string(scheme).append("//").append(url));
    if (!parsed || parsed->query || parsed->hasFragment) malformed("has a bad host, port or database");
    if (parsed->port == 0) malformed("has a bad port");
    if (parsed->path.size() > 1) address.database = databaseIn(std::string_view(parsed->path).substr(1));
    Destination& destination = address.destination;
    destination.host = unescaped(parsed->host);
    destination.port = parsed->port.value_or(destination.port);
    if (destination.host.empty()) malformed("has no host");
    if (secure && destination.host.starts_with('/')) malformed("asks for TLS on a Unix socket");
    if (secure) destination.requireTls();
    return address;
}

RedisLink::RedisLink(const RedisAddress& address, std::stop_token stop)
    : reader_(redisReaderCreate(), redisReaderFree) {
    if (!reader_) throw std::bad_alloc();
    try {
        stream_ = std::make_unique<OutboundStream>(address.destination, timeout, std::move(stop));
    } catch (const Error& error) {
        throw DirectoryUnavailable("cannot connect to Redis: " + std::string(error.what()));
    }
    try {
        if (!address.user.empty())
            call({"AUTH", address.user, address.password});
        else if (!address.password.empty())
            call({"AUTH", address.password});
    } catch (const ErrorReply&) { // Redis's own message may quote the password
        throw DirectoryUnavailable(address.user.empty() ? "Redis refuses the password"
                                                        : "Redis refuses the user or the password");
    }
    if (address.database != 0) call({"SELECT", std::to_string(address.database)});
}

RedisLink::Reply RedisLink::call(const std::vector<std::string>& command) {
    post(command);
    if (std::optional<Reply> reply = listen(timeout)) return std::move(*reply);
    throw DirectoryUnavailable("Redis does not answer");
}

void RedisLink::post(const std::vector<std::string>& command) {
    std::vector<const char*> words;
    std::vector<std::size_t> sizes;
    for (const std::string& word : command) {
        words.push_back(word.data());
        sizes.push_back(word.size());
    }
    char* encoded = nullptr;
    const auto size = redisFormatCommandArgv(&encoded, static_cast<int>(words.size()), words.data(), sizes.data());
    if (size < 0) throw std::bad_alloc();
    const std::unique_ptr<char, void (*)(char*)> owner(encoded, redisFreeCommand);
    onStream([&] { stream_->write({encoded, static_cast<std::size_t>(size)}); });
}

std::optional<RedisLink::Reply> RedisLink::listen(std::chrono::milliseconds wait) {
    for (;;) {
        void* reply = nullptr;
        if (redisReaderGetReply(reader_.get(), &reply) != REDIS_OK)
            throw DirectoryUnavailable("the answer is not in Redis's protocol: " + std::string(reader_->errstr));
        if (reply) return takeReply(reply);
        const auto bytes = onStream([&] { return stream_->read(OutboundStream::Clock::now() + wait); });
        if (!bytes) return std::nullopt;
        if (bytes->empty()) throw DirectoryUnavailable("Redis has closed the connection");
        redisReaderFeed(reader_.get(), bytes->data(), bytes->size());
    }
}

} // namespace limner::net::matching
