#include "storage/storage_api.hpp"

#include "http/query.hpp"
#include "strings.hpp"
#include "json/json_text.hpp"

#include <cmath>

namespace limner::net {
namespace {

/// Throws an Error.
int wholeInQuery(const ApiCall& call, const char* name, int fallback) {
    const std::string text = queryValue(call.query, name);
    const std::optional<double> number = text.empty() ? fallback : parseNumber(text);
    if (!number || *number != std::floor(*number) || std::abs(*number) > 1e9)
        throw Error(inQuotes(name) + " must be a whole number");
    return static_cast<int>(*number);
}

Period periodInQuery(const ApiCall& call) {
    const std::string name = queryValue(call.query, "period");
    if (name.empty() || name == "allTime") return Period::AllTime;
    if (name == "daily" || name == "weekly") return name == "daily" ? Period::Daily : Period::Weekly;
    throw Error(R"("period" must be allTime, daily or weekly)");
}

nlohmann::json jsonOf(const RankedScore& score) {
    return {{"rank", score.rank}, {"name", score.name}, {"score", score.score}};
}

nlohmann::json jsonOf(const Ranking& ranking) {
    nlohmann::json json{{"total", ranking.total}, {"scores", nlohmann::json::array()}};
    for (const RankedScore& score : ranking.scores) json["scores"].push_back(jsonOf(score));
    if (ranking.own) json["own"] = jsonOf(*ranking.own);
    return json;
}

} // namespace

int StorageApi::Waiting::add(const std::string& address, int change) {
    const std::scoped_lock lock(mutex);
    const int count = counts[address] += change;
    if (count == 0) counts.erase(address);
    return count;
}

void StorageApi::getValue(const ApiCall& call, ApiAnswer answer) {
    read({.key = queryValue(call.query, "key"), .identity = queryValue(call.query, "identity")}, call,
         std::move(answer));
}

void StorageApi::getRanking(const ApiCall& call, ApiAnswer answer) {
    RankingOptions options;
    try {
        options = {periodInQuery(call), wholeInQuery(call, "periodsAgo", 0), wholeInQuery(call, "count", options.count),
                   queryValue(call.query, "around")};
    } catch (const Error& error) {
        return answer(400, errorJson(error.what()));
    }
    options.around = !options.identity.empty();
    read(StorageRequest::forRanking(queryValue(call.query, "board"), options), call, std::move(answer));
}

void StorageApi::read(StorageRequest request, const ApiCall& call, ApiAnswer answer) {
    constexpr int mostWaiting = 32;
    request.game = queryValue(call.query, "game");
    request.isPublic = true;
    if (request.game.empty()) return answer(400, errorJson(R"("game" is missing)"));
    if (const std::string fault = request.fault(); !fault.empty())
        return answer(400, errorJson(request.failure() + ": " + fault));
    if (waiting_->add(call.address, 1) > mostWaiting) {
        waiting_->add(call.address, -1);
        return answer(429, errorJson("this address has 32 reads waiting"));
    }
    const bool isRanking = request.op == StorageRequest::Op::Rank;
    database_.submit(std::move(request), [waiting = waiting_, address = call.address, isRanking,
                                          answer = std::move(answer)](const StorageResult& result) {
        waiting->add(address, -1);
        if (!result.error.empty()) return answer(503, errorJson(result.error));
        if (isRanking) return answer(200, jsonText(jsonOf(result.ranking)));
        if (result.text.empty()) return answer(404, errorJson("there is no such public value"));
        answer(200, jsonText({{"value", result.text}}));
    });
}

} // namespace limner::net
