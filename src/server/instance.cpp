#include "instance.hpp"

#include "endpoints.hpp"
#include "listing.hpp"
#include "metrics.hpp"
#include "resources.hpp"
#include "script/room_files.hpp"
#include "settings.hpp"

#include <cstdio>
#include <cstdlib>

namespace limner::net {
namespace {

std::shared_ptr<const std::string> readReplay(const std::string& file) {
    if (file.empty()) return nullptr;
    auto recording = std::make_shared<const std::string>(fileBytes(file, 512 << 20));
    try {
        std::string_view bytes = *recording;
        MatchHeader::take(bytes);
    } catch (const Error& error) {
        throw Error("cannot replay " + inQuotes(file) + ": " + error.what());
    }
    return recording;
}

} // namespace

Instance::Instance(const ServerOptions& options, const Games& games)
    : options_(options), signIn_(options, log_), threadStats_(options.threads),
      transport_(log_, limitsOf(options), options.threads), database_(StoragePlaces::of(options), log_),
      playParts_{log_, signIn_, database_, options.rooms.empty() ? std::nullopt : std::optional(workerCommand(options)),
                 readReplay(options.replay)} {
    transport_.serve(options);
    transport_.trust(Proxies(options.proxy));
    transport_.allow(Origins(options.origins));
    if (!options.cert.empty()) transport_.secure(options.cert, options.key);
    address_ = transport_.listen(options.host, options.port);

    Matchmaker& matchmaker = matchmaker_.emplace(matchmakerOptions(hostGames(games)), log_);
    route("/play", [](Shard& shard) -> Service& { return shard.play; }, playPolicy, playUpgradeCheck(matchmaker));
    route("/match", [&](Shard& shard) -> Service& { return shard.match.emplace(matchmaker, signIn_); }, matchPolicy);
    if (options.jsonProtocol)
        route(
            "/", [](Shard& shard) -> Service& { return shard.json; }, jsonPolicy, jsonUpgradeCheck(signIn_, draining_));
    transport_.endpoint("/storage/value", storageEndpoint(storageApi_, &StorageApi::getValue));
    transport_.endpoint("/storage/leaderboard", storageEndpoint(storageApi_, &StorageApi::getRanking));
    transport_.endpoint("/match", matchEndpoint(matchmaker, signIn_));
    transport_.endpoint("/rooms", roomsEndpoint(matchmaker));
    transport_.endpoint("/healthz", healthEndpoint([this] { return healthProblem(); }));
    transport_.endpoint("/metrics", metricsEndpoint([this, &matchmaker] {
                            return metricsText({transport_.allCounters(), threadStats_, matchmaker.stats(), draining_});
                        }));
    transport_.handleSignals([this] { drain(); });
}

std::string Instance::url() const {
    return (options_.cert.empty() ? "http://" : "https://") + address_.host + ':' + std::to_string(port()) + '/';
}

// A game in JavaScript takes the place of a built-in one of the same name.
RoomWorker::Seats Instance::hostGames(const Games& games) {
    for (RoomStats& roomStats : threadStats_) shards_.emplace_back(playParts_, roomStats);
    const RoomWorker::Seats scriptGames = shards_.front().play.startWorker();
    for (Shard& shard : shards_) {
        shard.play.setScriptGames(scriptGames);
        for (const auto& [game, make] : games)
            if (!scriptGames.contains(game)) shard.play.lobby().host(game, std::cref(make));
    }
    RoomWorker::Seats all = shards_.front().play.lobby().games();
    all.insert(scriptGames.begin(), scriptGames.end());
    return all;
}

MatchmakerOptions Instance::matchmakerOptions(RoomWorker::Seats games) const {
    MatchmakerOptions result{.games = std::move(games), .publicUrl = options_.publicUrl, .redis = options_.redis};

    if (const std::optional<int> most = options_.perAddress)
        result.addressShare = *most == 0 ? 1e6 : Limits::scaleFor(*most);
    if (result.publicUrl.empty()) {
        const bool secure = !options_.cert.empty();
        const bool hasName = !options_.host.starts_with('[') && !IpAddress::parse(options_.host);
        const std::string host = address_.isWildcard ? os::hostName() : hasName ? options_.host : address_.host;
        result.publicUrl = (secure ? "wss://" : "ws://") + host + ':' + std::to_string(port());
        // A certificate is seldom for an address in numbers.
        result.guessedUrl = address_.isWildcard || (secure && !hasName);
    }
    result.load = [this] {
        std::size_t seats = 0;
        for (const RoomStats& roomStats : threadStats_) seats += roomStats.seats.get();
        return seats;
    };
    result.isBetterId = [this](std::string_view first, std::string_view second) {
        const auto seats = [&](std::string_view id) {
            const std::size_t thread = threadOfRoom(id, threadStats_.size());
            return std::pair(transport_.isStuck(thread), threadStats_[thread].seats.get());
        };
        return seats(first) < seats(second);
    };
    return result;
}

void Instance::route(const std::string& path, const std::function<Service&(Shard&)>& service, const RoutePolicy& policy,
                     UpgradeCheck upgradeCheck) {
    std::vector<Service*> services;
    services.reserve(shards_.size());
    for (Shard& shard : shards_) services.push_back(&shard.delayed(service(shard), policy, options_.lag));
    RoutePolicy outer = policy;
    if (options_.lag > 0) outer.advanceRate = LaggedService::advanceRate;
    transport_.route(path, services, outer, std::move(upgradeCheck));
}

void Instance::run() {
    if (transport_.run()) return;
    logStuckThread();
    std::fflush(nullptr);
    std::_Exit(1);
}

void Instance::logStuckThread() {
    log_.write(Log::Level::Error, "thread_stuck",
               {{"message", "a room's code has not returned for 2 seconds, which stops every room on its thread"}});
}

std::string_view Instance::healthProblem() {
    for (std::size_t thread = 0; thread < shards_.size(); ++thread) {
        if (!transport_.isStuck(thread)) continue;
        logStuckThread();
        return "stuck";
    }
    return draining_ ? "draining" : "";
}

// `draining_` is set last, so that the rest is done by the time /healthz fails.
void Instance::drain() {
    if (matchmaker_) matchmaker_->drain();
    for (std::size_t i = 0; i < shards_.size(); ++i) transport_.post(i, [&play = shards_[i].play] { play.drain(); });
    draining_ = true;
}

} // namespace limner::net
