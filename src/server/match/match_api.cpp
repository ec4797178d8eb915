#include "match/match_api.hpp"

#include "http/query.hpp"
#include "strings.hpp"
#include "json/json_text.hpp"

#include <cmath>

namespace limner::net {
namespace {

using Json = nlohmann::json;

constexpr std::size_t longestBody = 16 << 10;
constexpr int deepestBody = 16;

Json parseBodyObject(std::string_view body) {
    // The library takes a zero byte for the end.
    if (body.find('\0') != std::string_view::npos) throw Error("the body is not JSON: it has a zero byte");
    const auto limitDepth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > deepestBody) throw Error("the body is nested more than " + std::to_string(deepestBody) + " deep");
        return true;
    };
    // Its own messages quote the input, which may hold a token.
    try {
        if (Json json = Json::parse(body, limitDepth); json.is_object()) return json;
    } catch (const Json::parse_error& error) {
        throw Error("the body is not JSON at byte " + std::to_string(error.byte));
    } catch (const Json::out_of_range&) {
        throw Error("a number is too large to be finite");
    }
    throw Error("the body must be a JSON object");
}

/// A null counts as absent.
template <class T>
std::optional<T> fieldOf(const Json& object, const char* name) {
    const auto found = object.find(name);
    if (found == object.end() || found->is_null()) return std::nullopt;
    const std::string_view expected = Json(T{}).type_name();
    if (found->type_name() != expected)
        throw Error(inQuotes(name) + " must be a " + std::string(expected) + ", not " +
                    (found->is_structured() ? "an " : "a ") + found->type_name());
    return found->get<T>();
}

MatchRequest requestOf(const Json& body) {
    const auto text = [&](const char* name) { return fieldOf<std::string>(body, name).value_or(""); };
    const std::optional<double> size = fieldOf<double>(body, "roomSize");
    if (size && (*size < 1 || *size != std::floor(*size)))
        throw Error(R"("roomSize" must be a whole number, 1 or more)");
    return {.game = text("game"),
            .match = {.mode = text("mode"),
                      .roomSize = static_cast<int>(std::fmin(size.value_or(0), 1e9)),
                      .rating = fieldOf<double>(body, "rating"),
                      .isPrivate = fieldOf<bool>(body, "private").value_or(false),
                      .code = text("code"),
                      .room = text("room")}};
}

std::string tokenOf(const ApiCall& call, const Json& body) {
    if (auto token = fieldOf<std::string>(body, "token"); token && !token->empty()) return *token;
    return bearerToken(call.authorization, call.query);
}

} // namespace

void postMatch(Matchmaker& matchmaker, const SignIn& signIn, const ApiCall& call, ApiAnswer answer) {
    if (call.body.size() > longestBody)
        return answer(413, errorJson("the body is over " + std::to_string(longestBody) + " bytes"));
    MatchRequest request;
    std::string token;
    try {
        const Json body = parseBodyObject(call.body);
        request = requestOf(body);
        token = tokenOf(call, body);
    } catch (const Error& error) {
        return answer(400, errorJson(error.what()));
    }

    Requester requester{.address = call.address, .origin = call.origin};
    try {
        if (signIn.needsToken()) requester.identity = signIn.identify(token);
    } catch (const Error& error) {
        return answer(401, errorJson(error.what()));
    }

    matchmaker.match(std::move(request), std::move(requester), [answer = std::move(answer)](const MatchAnswer& given) {
        if (given.status != 200) return answer(given.status, errorJson(given.error));
        Json json{{"room", given.room}, {"url", given.url}};
        if (!given.code.empty()) json["code"] = given.code;
        answer(200, jsonText(json));
    });
}

void getRooms(Matchmaker& matchmaker, const ApiCall& call, ApiAnswer answer) {
    matchmaker.list(queryValue(call.query, "game"), call.address,
                    [answer = std::move(answer)](const RoomsAnswer& given) {
                        if (given.status != 200) return answer(given.status, errorJson(given.error));
                        Json json = Json::array();
                        for (const RoomInfo& each : given.rooms)
                            json.push_back({{"room", each.room},
                                            {"game", each.game},
                                            {"mode", each.mode},
                                            {"players", each.players},
                                            {"roomSize", each.roomSize}});
                        answer(200, jsonText(json));
                    });
}

} // namespace limner::net
