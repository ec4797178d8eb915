#pragma once

#include "match/match_api.hpp"
#include "match/redis_server.hpp"
#include "match/test_cluster.hpp"

#include <future>

namespace limner::net::matching {

/// A matchmaker on its own thread and the real clock.
struct Running : KeptLog {
    explicit Running(std::string redis = {}, std::string url = "ws://a")
        : matchmaker({.games = {{"arena", 16}}, .publicUrl = std::move(url), .redis = std::move(redis)}, log) {}

    std::future<MatchAnswer> post(Match match) {
        const auto promise = std::make_shared<std::promise<MatchAnswer>>();
        matchmaker.match({"arena", std::move(match)}, {},
                         [promise](MatchAnswer a) { promise->set_value(std::move(a)); });
        return promise->get_future();
    }
    std::shared_ptr<Ticket> redeem(const MatchAnswer& answer) { return matchmaker.redeem(answer.room, seatIn(answer)); }
    bool isUp() const { return matchmaker.stats().directoryUp; }

    /// These give the status, a space and the JSON.
    template <class Call>
    static std::string await(Call call) {
        const auto promise = std::make_shared<std::promise<std::string>>();
        call([promise](int status, const std::string& json) {
            promise->set_value(std::to_string(status) + ' ' + json);
        });
        return promise->get_future().get();
    }
    std::string postBody(std::string_view body, const SignIn& signIn = SignIn()) {
        return await([&](ApiAnswer answer) { postMatch(matchmaker, signIn, {.body = body}, std::move(answer)); });
    }
    std::string rooms(std::string_view query = {}) {
        return await([&](ApiAnswer answer) { getRooms(matchmaker, {.query = query}, std::move(answer)); });
    }

    Matchmaker matchmaker;
};

} // namespace limner::net::matching
