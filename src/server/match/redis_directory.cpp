#include "match/redis_directory.hpp"

#include "log.hpp"
#include "match/records.hpp"
#include "match/redis_script.hpp"
#include "match/rules.hpp"

#include <algorithm>
#include <utility>

namespace limner::net::matching {
namespace {

using namespace std::chrono_literals;

std::string channelOf(const std::string& server) {
    return "limner:post:" + server;
}

std::vector<std::string> scriptCommand(const std::string& digest, const std::vector<std::string>& arguments) {
    std::vector<std::string> command{"EVALSHA", digest, std::to_string(redisKeys.size())};
    command.insert(command.end(), redisKeys.begin(), redisKeys.end());
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

const std::string& partOf(const RedisLink::Reply& reply, std::size_t index) {
    if (index >= reply.size()) throw DirectoryUnavailable("Redis has given a reply that is too short");
    return reply[index];
}

/// From a reply that starts as that of TIME does.
double timeIn(const RedisLink::Reply& reply) {
    return parseNumber(partOf(reply, 0)).value_or(0) + parseNumber(partOf(reply, 1)).value_or(0) / 1e6;
}

/// Ranks are padded, since the index sorts them as text.
std::string indexEntriesText(const Listing& listing) {
    std::string text;
    for (const auto& [indexKey, rank] : indexEntriesOf(listing)) {
        const std::string digits = std::to_string(rank);
        text.append(" ").append(indexKey).append(" ").append(10 - digits.size(), '0').append(digits);
    }
    return text;
}

} // namespace

RedisDirectory::RedisDirectory(RedisAddress address, std::string server, std::function<void()> wake)
    : address_(std::move(address)), server_(std::move(server)), wake_(std::move(wake)) {
    std::unique_lock lock(mutex_);
    thread_ = std::jthread([this](const std::stop_token& stop) { keepConnected(stop); });
    if (!changed_.wait_for(lock, 2s, [&] { return connection_ || !problem_.empty(); }))
        problem_ = "Redis does not answer";
}

void RedisDirectory::keepConnected(const std::stop_token& stop) {
    for (;;) {
        std::string problem;
        try {
            auto connection = std::make_shared<Connection>(Connection{RedisLink(address_, stop)});
            connection->script = partOf(connection->link.call({"SCRIPT", "LOAD", redisScript}), 0);
            const double there = timeIn(connection->link.call(scriptCommand(connection->script, {"probe"})));
            ahead_ = there - serverTime();
            RedisLink ear(address_, stop);
            ear.call({"SUBSCRIBE", channelOf(server_)});
            {
                const std::scoped_lock lock(mutex_);
                connection_ = std::move(connection);
            }
            changed_.notify_all();
            listen(ear);
        } catch (const std::exception& error) {
            problem = error.what();
        }
        std::unique_lock lock(mutex_);
        connection_.reset();
        if (!problem.empty()) problem_ = problem;
        changed_.notify_all();
        if (changed_.wait_for(lock, stop, 250ms, [&] { return stop.stop_requested(); })) return;
    }
}

/// Returns when the other connection has failed, and throws when this one has or it is time to stop.
void RedisDirectory::listen(RedisLink& link) {
    // Silence is counted in polls and not by the clock, so that a stall of this process is not blamed on Redis.
    constexpr int pollsToPing = 10;
    for (int silence = 0;;) {
        const std::optional<RedisLink::Reply> reply = link.listen(100ms);
        silence = reply ? 0 : silence + 1;
        if (silence == pollsToPing) link.post({"PING"});
        if (silence == 4 * pollsToPing) throw DirectoryUnavailable("Redis does not answer");
        std::optional<ServerMessage> message;
        if (reply && reply->size() == 3 && (*reply)[0] == "message") message = parseMessage((*reply)[2], ahead_);
        {
            const std::scoped_lock lock(mutex_);
            if (!connection_) return;
            if (!message || inbox_.size() >= maxWaiting) continue;
            inbox_.push_back(std::move(*message));
        }
        wake_();
    }
}

template <class Work>
RedisLink::Reply RedisDirectory::use(Work work) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Connection> connection = connection_;
    if (!connection) throw DirectoryUnavailable(problem_);
    lock.unlock();
    try {
        return work(*connection);
    } catch (const DirectoryUnavailable& away) {
        lock.lock();
        if (connection_ == connection) connection_.reset();
        problem_ = away.what();
        throw;
    }
}

RedisLink::Reply RedisDirectory::run(const std::vector<std::string>& arguments) {
    return use([&](Connection& to) { return to.link.call(scriptCommand(to.script, arguments)); });
}

bool RedisDirectory::announce(const ServerInfo& server, double life, double /*now*/) {
    const double sent = serverTime();
    const auto reply = run({"announce", server.id, recordOf(server), std::to_string(server.load), numberText(life)});
    // Redis read its clock at some time during the call. An estimate that agrees with that is kept.
    const double there = timeIn(reply);
    ahead_ = std::clamp(ahead_.load(), there - serverTime(), there - sent);
    return partOf(reply, 2) == "1";
}

void RedisDirectory::leave(const std::string& server) {
    run({"leave", server});
}

std::vector<ServerInfo> RedisDirectory::members(double /*now*/) {
    const auto reply = run({"members"});
    std::vector<ServerInfo> all;
    for (std::size_t i = 0; i + 1 < reply.size(); i += 2)
        if (auto member = parseServerInfo(reply[i], reply[i + 1])) all.push_back(std::move(*member));
    return all;
}

bool RedisDirectory::open(const Listing& draft, const std::string& indexKey, const std::string& version, double life,
                          double /*now*/) {
    const auto reply = run({"open", draft.owner, indexKey, version, numberText(life), draft.room,
                            recordOf(draft, ahead_), indexEntriesText(draft)});
    return partOf(reply, 0) == "1";
}

std::vector<std::string> RedisDirectory::update(const std::string& owner, std::size_t load,
                                                std::span<const Change> changes, double /*now*/) {
    std::vector<std::string> arguments{"update", owner, std::to_string(load)};
    for (const auto& [listing, revives] : changes)
        arguments.insert(arguments.end(), {listing.room, listing.players > 0 ? recordOf(listing, ahead_) : "",
                                           indexEntriesText(listing), revives ? "1" : "0"});
    return run(arguments);
}

void RedisDirectory::removeListing(const Listing& listing) {
    run({"strike", listing.room, listing.owner});
}

std::optional<Listing> RedisDirectory::find(const std::string& room, double /*now*/) {
    std::optional<Listing> listing = parseListing(partOf(run({"find", room}), 0), ahead_);
    return listing && listing->room == room ? listing : std::nullopt;
}

Directory::Page RedisDirectory::under(const std::string& indexKey, std::size_t most, double /*now*/) {
    const auto reply = run({"under", indexKey, std::to_string(most)});
    Page page{.hasMore = partOf(reply, 1) == "1", .version = reply[0]};
    for (std::size_t i = 2; i < reply.size() && page.rooms.size() < most; ++i)
        if (auto listing = parseListing(reply[i], ahead_)) page.rooms.push_back(std::move(*listing));
    return page;
}

bool RedisDirectory::send(const std::string& server, const ServerMessage& message) {
    const std::vector<std::string> command{"PUBLISH", channelOf(server), recordOf(message, ahead_)};
    return partOf(use([&](Connection& to) { return to.link.call(command); }), 0) != "0";
}

std::vector<ServerMessage> RedisDirectory::receive(const std::string& /*server*/) {
    const std::scoped_lock lock(mutex_);
    if (!connection_) throw DirectoryUnavailable(problem_);
    return std::exchange(inbox_, {});
}

} // namespace limner::net::matching
