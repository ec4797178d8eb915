#include "endpoints.hpp"

#include "http/query.hpp"
#include "match/match_api.hpp"
#include "strings.hpp"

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

UpgradeCheck playUpgradeCheck(Matchmaker& matchmaker) {
    return [&matchmaker](const ApiCall& call, Handshake& handshake) -> std::optional<Denial> {
        const std::string seat = queryValue(call.query, "seat");
        if (seat.empty()) return std::nullopt;
        handshake.ticket = matchmaker.redeem(handshake.room, seat);
        if (handshake.ticket) return std::nullopt;
        return Denial{Refusal::Seat, 403, "That seat is unknown, has lapsed or has been used. /match gives another."};
    };
}

UpgradeCheck jsonUpgradeCheck(const SignIn& signIn, const std::atomic<bool>& draining) {
    return [&signIn, &draining](const ApiCall& call, Handshake& handshake) -> std::optional<Denial> {
        if (draining) return Denial{Refusal::Draining, 503, "The server is stopping."};
        try {
            if (signIn.needsToken()) handshake.identity = signIn.identify(bearerToken(call.authorization, call.query));
            return std::nullopt;
        } catch (const Error& error) {
            return Denial{Refusal::Token, 401, error.what(), "WWW-Authenticate: Bearer\r\n"};
        }
    };
}

Endpoint matchEndpoint(Matchmaker& matchmaker, const SignIn& signIn) {
    const auto respond = [&matchmaker, &signIn](const ApiCall& call, Endpoint::Reply reply) {
        postMatch(matchmaker, signIn, call, replyInJson(std::move(reply)));
    };
    return {.respond = respond, .isPost = true, .crossOrigin = true};
}

Endpoint roomsEndpoint(Matchmaker& matchmaker) {
    const auto respond = [&matchmaker](const ApiCall& call, Endpoint::Reply reply) {
        getRooms(matchmaker, call, replyInJson(std::move(reply)));
    };
    return {.respond = respond, .crossOrigin = true};
}

Endpoint storageEndpoint(StorageApi& api, void (StorageApi::*get)(const ApiCall&, ApiAnswer)) {
    const auto respond = [&api, get](const ApiCall& call, Endpoint::Reply reply) {
        (api.*get)(call, replyInJson(std::move(reply)));
    };
    return {.respond = respond, .crossOrigin = true};
}

Endpoint healthEndpoint(std::function<std::string_view()> problem) {
    return {[problem = std::move(problem)](const ApiCall& /*call*/, const Endpoint::Reply& reply) {
        const std::string_view wrong = problem();
        reply(wrong.empty() ? HttpResponse::withText(200, "ok") : HttpResponse::withText(503, wrong));
    }};
}

Endpoint metricsEndpoint(std::function<std::string()> text) {
    return {[text = std::move(text)](const ApiCall& /*call*/, const Endpoint::Reply& reply) {
        reply({200, "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\n", text()});
    }};
}

} // namespace limner::net
