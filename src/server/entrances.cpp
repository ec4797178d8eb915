#include "entrances.hpp"

#include "http/url.hpp"
#include "match/match_api.hpp"
#include "words.hpp"

namespace limner::net {
namespace {

ApiAnswer replyInJson(Endpoint::Reply reply) {
    return [reply = std::move(reply)](int status, std::string json) {
        std::string headers = "Content-Type: application/json\r\n";
        if (status == 401) headers += "WWW-Authenticate: Bearer\r\n";
        reply({status, std::move(headers), std::move(json)});
    };
}

} // namespace

Gate playGate(Matchmaker& matchmaker) {
    return [&matchmaker](const Call& call, Pass& pass) -> std::optional<Denial> {
        const std::string seat = queryValue(call.query, "seat");
        if (seat.empty()) return std::nullopt;
        pass.ticket = matchmaker.redeem(pass.room, seat);
        if (pass.ticket) return std::nullopt;
        return Denial{Refusal::Seat, 403, "That seat is unknown, has lapsed or has been used. /match gives another."};
    };
}

Gate guideGate(const SignIn& signIn, const std::atomic<bool>& draining) {
    return [&signIn, &draining](const Call& call, Pass& pass) -> std::optional<Denial> {
        if (draining) return Denial{Refusal::Draining, 503, "The server is stopping."};
        try {
            if (signIn.needsToken()) pass.identity = signIn.identify(bearerToken(call.authorization, call.query));
            return std::nullopt;
        } catch (const Error& error) {
            return Denial{Refusal::Token, 401, error.what(), "WWW-Authenticate: Bearer\r\n"};
        }
    };
}

Endpoint matchEndpoint(Matchmaker& matchmaker, const SignIn& signIn) {
    const auto answer = [&matchmaker, &signIn](const Call& call, Endpoint::Reply reply) {
        postMatch(matchmaker, signIn, call, replyInJson(std::move(reply)));
    };
    return {.answer = answer, .isPost = true, .crossOrigin = true};
}

Endpoint roomsEndpoint(Matchmaker& matchmaker) {
    const auto answer = [&matchmaker](const Call& call, Endpoint::Reply reply) {
        getRooms(matchmaker, call, replyInJson(std::move(reply)));
    };
    return {.answer = answer, .crossOrigin = true};
}

Endpoint healthEndpoint(std::function<std::string_view()> problem) {
    return {[problem = std::move(problem)](const Call& /*call*/, const Endpoint::Reply& reply) {
        const std::string_view wrong = problem();
        reply(wrong.empty() ? Answer::saying(200, "ok") : Answer::saying(503, wrong));
    }};
}

Endpoint metricsEndpoint(std::function<std::string()> text) {
    return {[text = std::move(text)](const Call& /*call*/, const Endpoint::Reply& reply) {
        reply({200, "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\n", text()});
    }};
}

} // namespace limner::net
